package io.eventloops.loop;

/**
 * Measures how long a task would wait, without queueing one. The watchdog notes the time
 * and the last task in the queue, and the loop notes when it has finished that task.
 */
final class LagProbe {

	private static final long NONE = Long.MAX_VALUE;

	/** Volatile, and written last, so it publishes {@link #startedAt}. */
	private volatile long awaitedTask = NONE;

	private volatile long startedAt;

	private volatile long lastLag;

	/** Starts a measurement, unless one is under way. For one thread only. */
	boolean tryStart(long now, long lastTask) {
		if (isPending()) {
			return false;
		}
		this.startedAt = now;
		this.awaitedTask = lastTask;
		return true;
	}

	boolean isPending() {
		return this.awaitedTask != NONE;
	}

	void recordNoLag() {
		this.lastLag = 0;
	}

	/** Called by the loop between tasks. */
	void finishedUpTo(long task) {
		if (task >= this.awaitedTask) {
			this.lastLag = LoopCounters.now() - this.startedAt;
			this.awaitedTask = NONE;
		}
	}

	/** The last wait, or the current one once that is longer. */
	long lag() {
		return isPending() ? Math.max(this.lastLag, LoopCounters.now() - this.startedAt) : this.lastLag;
	}

}
