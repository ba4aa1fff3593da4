package io.eventloops.watchdog;

import java.time.Duration;
import java.util.List;

import io.eventloops.loop.internal.InvalidSettingException;

/**
 * How a {@link Watchdog} finds holds.
 *
 * @param enabled whether to record holds; stalls are found either way
 * @param threshold how long one task or event must keep a loop to be a hold
 * @param packages the application's packages. With none, a frame is the application's if
 * it is outside the JDK and well-known libraries
 */
public record HoldSettings(boolean enabled, Duration threshold, List<String> packages) {

	/** Holds of 5 ms or more are recorded, and no package is known. */
	public static final HoldSettings DEFAULTS = new HoldSettings(true, Duration.ofMillis(5), List.of());

	/**
	 * Checks the values.
	 * @throws IllegalArgumentException if the threshold is not from 1 ms to 1 hour
	 */
	public HoldSettings {
		InvalidSettingException.inRange("holds.threshold", threshold, Duration.ofMillis(1), Duration.ofHours(1));
		packages = List.copyOf(packages);
	}

}
