package io.eventloops.watchdog;

import io.eventloops.watchdog.Culprit.Kind;

/**
 * Estimates the time of one task or event of an unmanaged loop from its stacks. The stack
 * of a round stands for the time since the round before. It counts as held once a later
 * stack, a hold threshold or more after the first, shows the same method.
 */
final class UnmanagedWork {

	final SampledWork sampled;

	private final UnmanagedWatch.Shared shared;

	private final long gapBefore;

	private final long firstHoldTime;

	private final long firstStallTime;

	private final boolean worthFollowingUp;

	private long cpu;

	/** The time from the first stack to the latest. */
	private long span;

	private int rounds = 1;

	private int confirmations;

	UnmanagedWork(String loop, WatchedGroup group, UnmanagedWatch.Shared shared, LoopStack stack, long cpu,
			LookClock clock, long gapBefore) {
		Culprit culprit = shared.sampler().culprit(stack, false);
		this.sampled = new SampledWork(loop, group, shared.findings(), culprit);
		this.shared = shared;
		this.cpu = cpu;
		this.gapBefore = gapBefore;
		this.firstHoldTime = clock.holdTime();
		this.firstStallTime = clock.stallTime();
		// Computing in a library looks the same in many short events as in a long one.
		this.worthFollowingUp = culprit.kind() != Kind.COMPUTING || stack.isInApplication();
		this.sampled.add(0, gapBefore);
	}

	boolean needsFollowUp() {
		return this.rounds == 1 && this.worthFollowingUp;
	}

	boolean mayBecomeStall() {
		return this.rounds > 1 && this.sampled.stall() == null;
	}

	/**
	 * Takes a later stack of this work.
	 * @param gap the time since the last round, or 0 for a follow-up
	 */
	void seenAgain(LoopStack stack, long cpuNow, LookClock clock, long gap) {
		long elapsed = clock.holdTime() - this.firstHoldTime - this.span;
		double cpuShare = (cpuNow == ThreadSampler.UNKNOWN) ? 1
				: Math.min(1, (double) (cpuNow - this.cpu) / (double) Math.max(1, elapsed));
		this.cpu = cpuNow;
		this.span += elapsed;
		this.rounds += (gap > 0) ? 1 : 0;
		Culprit previous = this.sampled.latest();
		Culprit culprit = this.shared.sampler().culprit(stack, cpuShare >= 0.5);
		boolean computing = culprit.kind() == Kind.COMPUTING;
		this.sampled.sampled(culprit);
		this.sampled.add(elapsed, computing ? (long) ((double) gap * cpuShare) : gap);
		boolean sameCode = culprit.kind() == previous.kind() && culprit.method().equals(previous.method())
				&& (!computing || (stack.isInApplication() && cpuShare >= 0.5));
		boolean stalled = checkForStall(clock);
		if ((stalled || sameCode) && this.span >= this.shared.findings().holdThreshold()) {
			this.confirmations++;
			this.sampled.recordAsHold();
		}
	}

	/**
	 * The work may have begun just after the round before the first, and may end just
	 * before the next. So that no stall is missed, both are taken to be so.
	 */
	private boolean checkForStall(LookClock clock) {
		long seen = clock.stallTime() - this.firstStallTime;
		long threshold = this.shared.stallThreshold();
		boolean stalled = seen >= threshold / 2 && this.gapBefore + seen + threshold / 8 >= threshold;
		if (stalled) {
			this.sampled.stalledFor(seen + this.gapBefore / 2);
		}
		return stalled;
	}

	/**
	 * Notes that a follow-up found the work over. A round that falls into the last
	 * threshold of a hold is never confirmed, so one that falls into the threshold before
	 * that counts twice.
	 */
	void endedBeforeFollowUp() {
		if (this.confirmations == 1) {
			this.sampled.add(0, this.gapBefore);
			this.sampled.recordAsHold();
		}
	}

	void end() {
		this.sampled.ended(this.span);
	}

}
