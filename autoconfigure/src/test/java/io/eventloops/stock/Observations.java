package io.eventloops.stock;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * How a scenario tells the {@link Comparison} what it saw: one line of output each.
 */
public final class Observations {

	private static final Pattern LINE = Pattern.compile("(?m)^observed: (.+?) => (.*)$");

	private Observations() {
	}

	/**
	 * Reports a value. An exception ends the scenario and fails the test, since two runs
	 * that fail alike prove nothing.
	 */
	public static void observe(String name, Object value) {
		System.out.println("observed: " + name + " => " + String.valueOf(value).replaceAll("\\R", "|"));
	}

	/** Reports the types and messages of an expected failure, without numbers. */
	public static void observeFailure(String name, Callable<?> action) {
		Object result;
		try {
			result = action.call();
		}
		catch (Exception ex) {
			observe(name, describe(ex));
			return;
		}
		throw new AssertionError(name + " did not fail, but gave " + result);
	}

	/** Describes a failure and its causes, without ports, ids and thread names. */
	public static String describe(Throwable failure) {
		String message = String.valueOf(failure.getMessage())
			.replaceAll("(eventloop|reactor)-[\\w-]+", "<thread>")
			.replaceAll("(0x\\p{XDigit}+|\\d{4,})", "<n>");
		String own = failure.getClass().getName() + ": " + message;
		return (failure.getCause() != null) ? own + " <- " + describe(failure.getCause()) : own;
	}

	static Map<String, String> parse(String output) {
		Map<String, String> observations = new LinkedHashMap<>();
		LINE.matcher(output)
			.results()
			.forEach((line) -> assertThat(observations.put(line.group(1), line.group(2)))
				.as("an earlier observation named '%s'", line.group(1))
				.isNull());
		return observations;
	}

}
