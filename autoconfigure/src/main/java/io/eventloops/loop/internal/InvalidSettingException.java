package io.eventloops.loop.internal;

import java.time.Duration;
import java.util.Collection;

/**
 * A value that a setting does not allow, and the checks that throw it.
 */
public final class InvalidSettingException extends IllegalArgumentException {

	private final String key;

	private final String value;

	private final String allowed;

	public InvalidSettingException(String key, Object value, String allowed) {
		super("Invalid " + key + " '" + text(value) + "'. Allowed: " + allowed);
		this.key = key;
		this.value = text(value);
		this.allowed = allowed;
	}

	public static <T extends Comparable<T>> T inRange(String key, T value, T min, T max) {
		if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
			String kind = (value instanceof Duration) ? "a time" : "a whole number";
			throw new InvalidSettingException(key, value, kind + " from " + text(min) + " to " + text(max));
		}
		return value;
	}

	public static Collection<String> packageNames(String key, Collection<String> names) {
		for (String name : names) {
			if (!name.matches("(?U)[\\w$]+(\\.[\\w$]+)*")) {
				throw new InvalidSettingException(key, name,
						"package names such as com.example.driver, without wildcards");
			}
		}
		return names;
	}

	private static String text(Object value) {
		return (value instanceof Duration duration) ? Durations.format(duration) : value.toString();
	}

	/** The key within a group, such as {@code pending-tasks.max}. */
	public String key() {
		return this.key;
	}

	/** What was refused, as it would be written in settings. */
	public String value() {
		return this.value;
	}

	/** What would have been accepted, in words. */
	public String allowed() {
		return this.allowed;
	}

}
