package io.eventloops.loop.internal;

import java.time.Duration;

/**
 * Writes times the way they are typed in settings.
 */
public final class Durations {

	private Durations() {
	}

	/** Writes a time in the largest unit, up to seconds, that keeps it whole: 250us. */
	public static String format(Duration time) {
		int nanos = time.toNanosPart();
		if (nanos == 0) {
			return time.toSeconds() + "s";
		}
		if (nanos % 1_000_000 == 0) {
			return time.toMillis() + "ms";
		}
		return (nanos % 1000 == 0) ? time.toNanos() / 1000 + "us" : time.toNanos() + "ns";
	}

}
