package io.eventloops.internal.selector;

import java.util.concurrent.TimeUnit;

/**
 * Decides when a misbehaving selector is replaced, and when the loop must pause so that a
 * selector that stays broken does not burn a processor.
 */
final class RebuildPolicy {

	/** Unexplained early returns after which the loop pauses, whatever the threshold. */
	private static final int SPIN_LIMIT = 1024;

	private static final long MIN_GAP = TimeUnit.MILLISECONDS.toNanos(10);

	private static final long MAX_GAP = TimeUnit.SECONDS.toNanos(10);

	private final int threshold;

	private long earlyReturns;

	private long unexplained;

	private boolean suspect;

	private boolean rebuildWanted;

	private long lastAttempt;

	private long gap;

	RebuildPolicy(int threshold) {
		this.threshold = threshold;
	}

	/** The select ended because of a ready key, a wake-up or an interrupt. */
	void returnedWithCause() {
		this.earlyReturns = 0;
		// A wake-up that lands late explains an early return or two, not a spin.
		this.unexplained = Math.max(0, Math.min(this.unexplained, SPIN_LIMIT) - 2);
	}

	/** The select slept for as long as it was asked to, which a broken one cannot. */
	void timedOut() {
		this.earlyReturns = 0;
		this.unexplained = 0;
		this.suspect = false;
	}

	/**
	 * Counts a select that ended without a cause.
	 * @return whether to pause before the next one
	 */
	boolean returnedEarly() {
		this.earlyReturns++;
		if (this.threshold > 0 && this.earlyReturns >= this.threshold) {
			this.rebuildWanted = true;
		}
		this.unexplained++;
		this.suspect |= this.unexplained > SPIN_LIMIT;
		return this.suspect && this.earlyReturns > 1;
	}

	void wantRebuild() {
		this.rebuildWanted = true;
	}

	boolean isRebuildWanted() {
		return this.rebuildWanted;
	}

	/**
	 * Allows a rebuild unless the last one was too recent. The gap doubles for as long as
	 * rebuilds do not help.
	 */
	boolean tryStartRebuild(long now) {
		long sinceLast = now - this.lastAttempt;
		if (this.gap != 0 && sinceLast < this.gap) {
			return false;
		}
		this.gap = (this.gap == 0 || sinceLast > 3 * MAX_GAP) ? MIN_GAP : Math.min(2 * this.gap, MAX_GAP);
		this.lastAttempt = now;
		this.earlyReturns = 0;
		this.rebuildWanted = false;
		this.suspect = true;
		return true;
	}

}
