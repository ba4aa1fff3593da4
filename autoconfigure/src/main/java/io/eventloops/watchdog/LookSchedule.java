package io.eventloops.watchdog;

import java.util.concurrent.TimeUnit;

/**
 * How often the watchdog looks at its loops. Regular looks go on always. Close looks,
 * which find holds, are made only while a loop is busy enough to have had one, so that an
 * idle application does not pay for them.
 */
final class LookSchedule {

	/**
	 * A stall is first seen up to one look late and passes the threshold up to one look
	 * before the next, so it is found within 1 + 2/16 thresholds.
	 */
	private static final int LOOKS_PER_STALL = 16;

	private static final long MAX_INTERVAL = TimeUnit.MILLISECONDS.toNanos(100);

	private static final long MIN_CLOSE_PERIOD = TimeUnit.MILLISECONDS.toNanos(400);

	/** Work that comes back within this time is expected to come back again. */
	private static final long MAX_RECURRENCE = TimeUnit.SECONDS.toNanos(5);

	private static final long RELAXED_AFTER = TimeUnit.SECONDS.toNanos(1);

	final long regularInterval;

	final long closeInterval;

	/** Between regular looks while no loop is busy. */
	private final long idleInterval;

	/** Twice the close interval, which still finds holds that recur. */
	private final long relaxedInterval;

	/** Since when loops have been busy without a break and without a hold. */
	private long uneventfulSince;

	private long busyAt;

	private long closeUntil;

	LookSchedule(long stallThreshold, long holdThreshold, long now) {
		this.regularInterval = Math.min(MAX_INTERVAL, stallThreshold / LOOKS_PER_STALL);
		this.closeInterval = Math.min(this.regularInterval, holdThreshold / 2);
		this.busyAt = now - 2 * MAX_RECURRENCE;
		this.idleInterval = Math.min(MAX_INTERVAL, this.regularInterval * 8 / 5);
		this.relaxedInterval = Math.min(this.regularInterval, holdThreshold);
		this.uneventfulSince = now;
		this.closeUntil = now;
	}

	/**
	 * Notes that a loop has been busy for the hold threshold since the last regular look.
	 */
	void loopWasBusy(long now) {
		long gap = now - this.busyAt;
		long until = now + Math.max(MIN_CLOSE_PERIOD, (gap <= MAX_RECURRENCE) ? 2 * gap : 0);
		this.busyAt = now;
		if (gap > MIN_CLOSE_PERIOD) {
			this.uneventfulSince = now;
		}
		if (until - this.closeUntil > 0) {
			this.closeUntil = until;
		}
	}

	void holdWasFound(long now) {
		this.uneventfulSince = now;
	}

	/**
	 * Returns the time until the next look.
	 * @param atWork whether a loop is at work now
	 */
	long interval(long now, boolean atWork) {
		if (now - this.closeUntil >= 0) {
			return atWork ? this.closeInterval : this.idleInterval;
		}
		return (this.busyAt - this.uneventfulSince > RELAXED_AFTER) ? this.relaxedInterval : this.closeInterval;
	}

}
