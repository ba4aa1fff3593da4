package io.eventloops.loop;

import java.time.Duration;

/**
 * A value that a setting does not allow.
 */
public final class InvalidSettingException extends IllegalArgumentException {

	private final String key;

	private final String value;

	private final String allowed;

	InvalidSettingException(String key, Object value, String allowed) {
		super("Invalid " + key + " '" + text(value) + "'. Allowed: " + allowed);
		this.key = key;
		this.value = text(value);
		this.allowed = allowed;
	}

	static int inRange(String key, int value, int min, int max) {
		if (value < min || value > max) {
			throw new InvalidSettingException(key, value, "a whole number from " + min + " to " + max);
		}
		return value;
	}

	static Duration inRange(String key, Duration value, Duration min, Duration max) {
		if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
			throw new InvalidSettingException(key, value, "a time from " + text(min) + " to " + text(max));
		}
		return value;
	}

	static String text(Object value) {
		return (value instanceof Duration duration) ? Durations.format(duration) : value.toString();
	}

	/**
	 * Returns the setting.
	 * @return its key within a group, such as {@code pending-tasks.max}
	 */
	public String key() {
		return this.key;
	}

	/**
	 * Returns what was refused.
	 * @return the value, as it would be written in settings
	 */
	public String value() {
		return this.value;
	}

	/**
	 * Returns what would have been accepted.
	 * @return a description for the user
	 */
	public String allowed() {
		return this.allowed;
	}

}
