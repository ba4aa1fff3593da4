package io.eventloops.watchdog;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Samples the unmanaged loops in rounds, each of which takes the stacks of those that
 * have run in one stop of the JVM. Two follow-ups tell whether work that a round has seen
 * is long enough to be a hold.
 */
final class UnmanagedLoops {

	private static final long MIN_GAP = TimeUnit.MILLISECONDS.toNanos(50);

	private static final long MAX_GAP = 5 * MIN_GAP;

	/** Up to the longest gap, rounds are spaced at this many times what they cost. */
	private static final int GAP_PER_COST = 400;

	private static final int FOLLOW_UPS = 2;

	private static final long LISTING_INTERVAL = TimeUnit.SECONDS.toNanos(1);

	private final UnmanagedPools pools;

	private final UnmanagedWatch.Shared shared;

	private long listedAt = System.nanoTime() - LISTING_INTERVAL;

	private long roundAt = System.nanoTime();

	private long roundHoldTime;

	private long gap;

	private int followUps = FOLLOW_UPS;

	UnmanagedLoops(UnmanagedPools pools, UnmanagedWatch.Shared shared) {
		this.pools = pools;
		this.shared = shared;
	}

	/**
	 * Makes a round or a follow-up if one is due.
	 * @return the longest that the next look may wait, in nanoseconds
	 */
	long look(LookClock clock) {
		long threshold = this.shared.findings().holdThreshold();
		if (clock.now() - this.roundAt >= this.gap) {
			round(clock);
			this.followUps = (threshold <= MIN_GAP / FOLLOW_UPS && any(UnmanagedWatch::needsFollowUp)) ? 0 : FOLLOW_UPS;
		}
		else if (this.followUps < FOLLOW_UPS && untilFollowUp(clock) <= 0) {
			this.followUps++;
			sample(UnmanagedWatch::needsFollowUp, clock, 0);
		}
		return (this.followUps < FOLLOW_UPS) ? Math.max(0, untilFollowUp(clock)) : Long.MAX_VALUE;
	}

	private long untilFollowUp(LookClock clock) {
		return this.roundAt + (this.followUps + 1) * this.shared.findings().holdThreshold() - clock.now();
	}

	private void round(LookClock clock) {
		long sinceLast = Math.max(1, clock.holdTime() - this.roundHoldTime);
		this.roundAt = clock.now();
		this.roundHoldTime = clock.holdTime();
		sample((watch) -> true, clock, sinceLast);
		long cost = System.nanoTime() - clock.now();
		// At random, so as not to fall into step with a timer.
		long usual = ThreadLocalRandom.current().nextLong(MIN_GAP, 3 * MIN_GAP);
		this.gap = any(UnmanagedWatch::mayBecomeStall) ? MIN_GAP
				: Math.max(usual, Math.min(MAX_GAP, cost * GAP_PER_COST));
		if (clock.now() - this.listedAt >= LISTING_INTERVAL) {
			this.listedAt = clock.now();
			this.pools.listNewThreads(clock.now());
		}
		this.pools.examineNewThreads(clock.now(), false);
	}

	private void sample(Predicate<UnmanagedWatch> which, LookClock clock, long sinceLast) {
		List<UnmanagedWatch> awake = new ArrayList<>();
		for (UnmanagedPool pool : this.pools.all()) {
			for (UnmanagedWatch watch : pool.watches) {
				if (which.test(watch) && watch.prepareForStack()) {
					awake.add(watch);
				}
			}
		}
		if (awake.isEmpty()) {
			return;
		}
		Map<Long, LoopStack> stacks = this.shared.sampler()
			.stacks(awake.stream().mapToLong(UnmanagedWatch::id).toArray());
		for (UnmanagedWatch watch : awake) {
			LoopStack stack = stacks.get(watch.id());
			if (stack != null && stack.isOfIoLoop()) {
				watch.seen(stack, clock, sinceLast);
			}
			else {
				this.pools.all().forEach((pool) -> pool.watches.remove(watch));
				watch.endWork();
			}
		}
	}

	private boolean any(Predicate<UnmanagedWatch> condition) {
		for (UnmanagedPool pool : this.pools.all()) {
			for (UnmanagedWatch watch : pool.watches) {
				if (condition.test(watch)) {
					return true;
				}
			}
		}
		return false;
	}

}
