package io.eventloops.loop;

import io.netty.util.concurrent.EventExecutorChooserFactory.EventExecutorChooser;

/**
 * Picks the loop with the least to do. A channel on its way to a loop counts as a pending
 * task, so a burst of connections is spread before the first has arrived.
 */
final class LeastLoadedChooser implements EventExecutorChooser {

	/** Utilization counts in steps, so that noise does not decide between equal loops. */
	private static final int UTILIZATION_STEPS = 4;

	/** After this many picks in a row a loop sits one out, however empty it is. */
	private static final int MAX_STREAK = 2;

	/** In a larger group it looks at this many, so that a pick takes constant time. */
	private static final int MAX_CANDIDATES = 8;

	private final ManagedEventLoop[] loops;

	private final RoundRobinChooser fallback;

	// Both are hints. Callers race on them unsynchronized, and any value is a valid one.
	private int last;

	private int streak;

	LeastLoadedChooser(ManagedEventLoop[] loops) {
		this.loops = loops;
		this.fallback = new RoundRobinChooser(loops);
	}

	@Override
	public ManagedEventLoop next() {
		int previous = this.last;
		int candidates = Math.min(MAX_CANDIDATES, this.loops.length - ((this.streak >= MAX_STREAK) ? 1 : 0));
		int best = -1;
		long bestLoad = Long.MAX_VALUE;
		// Starting after the last pick makes equal loops take turns.
		for (int i = 0, index = previous; i < candidates && bestLoad > 1; i++) {
			index = (index + 1 == this.loops.length) ? 0 : index + 1;
			ManagedEventLoop loop = this.loops[index];
			long load = load(loop);
			if (load < bestLoad && loop.canTakeMoreWork()) {
				best = index;
				bestLoad = load;
			}
		}
		this.streak = (best == previous) ? this.streak + 1 : 1;
		if (best < 0) {
			return this.fallback.next();
		}
		this.last = best;
		return this.loops[best];
	}

	private static long load(ManagedEventLoop loop) {
		long weight = 1 + (long) (loop.monitor.utilization() * UTILIZATION_STEPS);
		return (1L + loop.registeredChannels() + loop.pendingTasks()) * weight;
	}

}
