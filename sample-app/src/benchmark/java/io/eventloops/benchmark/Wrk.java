package io.eventloops.benchmark;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs the load generator {@code wrk} with one thread, and reads its report.
 */
final class Wrk {

	private static final Pattern REPORT = Pattern
		.compile("(?s)99%\\s+([\\d.]+)(us|ms|s).*?(\\d+) requests in.*Requests/sec:\\s+([\\d.]+)");

	private static final Map<String, Double> NANOS = Map.of("us", 1e3, "ms", 1e6, "s", 1e9);

	private Wrk() {
	}

	static Result run(String url, int seconds, String... options) throws IOException {
		List<String> command = new ArrayList<>(List.of("wrk", "-t1", "-d" + seconds + "s", "--latency"));
		command.addAll(List.of(options));
		command.add(url);
		Process wrk = new ProcessBuilder(command).redirectErrorStream(true).start();
		String output = new String(wrk.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
		Matcher report = REPORT.matcher(output);
		if (!report.find() || output.contains("Non-2xx") || output.contains("Socket errors")) {
			throw new IllegalStateException("Requests failed:\n" + output);
		}
		return new Result(Long.parseLong(report.group(3)), 1e9 / Double.parseDouble(report.group(4)),
				Double.parseDouble(report.group(1)) * NANOS.get(report.group(2)));
	}

	record Result(long requests, double nanosPerRequest, double p99Nanos) {
	}

}
