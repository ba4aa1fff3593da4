package io.eventloops.watchdog;

import java.util.concurrent.TimeUnit;

/**
 * The time between the watchdog's looks, without pauses of the whole JVM. A pause shows
 * in the watchdog's own lateness.
 */
final class LookClock {

	private static final long HOLD_TOLERANCE = TimeUnit.MILLISECONDS.toNanos(5);

	/** So many regular intervals are tolerated for stalls. */
	private static final int STALL_TOLERANCE = 4;

	private final long regularInterval;

	private long now;

	private long holdElapsed;

	private long stallElapsed;

	private long holdTime;

	private long stallTime;

	LookClock(long regularInterval, long now) {
		this.regularInterval = regularInterval;
		this.now = now;
	}

	/**
	 * Begins a look.
	 * @param planned how long after the last one it was meant to begin
	 */
	void advance(long time, long planned) {
		long elapsed = time - this.now;
		this.now = time;
		this.holdElapsed = (elapsed > planned + HOLD_TOLERANCE) ? planned : elapsed;
		this.stallElapsed = (elapsed > STALL_TOLERANCE * this.regularInterval) ? planned : elapsed;
		this.holdTime += this.holdElapsed;
		this.stallTime += this.stallElapsed;
	}

	/** When this look began, as {@link System#nanoTime()}. */
	long now() {
		return this.now;
	}

	/** The time since the last look, without even a short pause. */
	long holdElapsed() {
		return this.holdElapsed;
	}

	/**
	 * The same with short pauses, which on a busy machine may be the watchdog's alone.
	 */
	long stallElapsed() {
		return this.stallElapsed;
	}

	/** The sum of {@link #holdElapsed()}. */
	long holdTime() {
		return this.holdTime;
	}

	/** The sum of {@link #stallElapsed()}. */
	long stallTime() {
		return this.stallTime;
	}

}
