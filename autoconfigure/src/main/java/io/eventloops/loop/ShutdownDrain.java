package io.eventloops.loop;

import java.util.concurrent.TimeUnit;

import io.eventloops.internal.queue.TaskQueue;

/**
 * Runs a loop's tasks while it shuts down. It gives up at the timeout, or a task that
 * keeps resubmitting itself would hold the loop for ever.
 */
final class ShutdownDrain {

	/** Even a shutdown with no timeout gives the channels' last tasks this long. */
	private static final long MIN_TIMEOUT = TimeUnit.SECONDS.toNanos(1);

	private final TaskQueue tasks;

	private final Turn turn;

	private volatile long timeout = MIN_TIMEOUT;

	private long deadline = Long.MAX_VALUE;

	private long takenAtLastCheck = -1;

	ShutdownDrain(TaskQueue tasks, Turn turn) {
		this.tasks = tasks;
		this.turn = turn;
	}

	void setTimeout(long nanos) {
		this.timeout = Math.max(MIN_TIMEOUT, Math.min(nanos, Long.MAX_VALUE / 2));
	}

	/** Runs the tasks from before the shutdown, so that writes reach their channels. */
	void runEarlierTasks() {
		if (this.deadline == Long.MAX_VALUE) {
			runUpTo(this.tasks.added());
		}
	}

	/**
	 * Runs tasks until none is left or the time is up, and tells whether there was one.
	 */
	boolean runTasks() {
		return runUpTo(Long.MAX_VALUE);
	}

	/**
	 * Refuses further tasks, and runs all that were accepted, however long that takes.
	 */
	void runLastTasks() {
		this.tasks.close();
		while (!this.tasks.isEmpty()) {
			this.turn.runOneTask();
		}
	}

	boolean ranTaskSinceLastCheck() {
		long before = this.takenAtLastCheck;
		this.takenAtLastCheck = this.tasks.taken();
		return this.takenAtLastCheck != before;
	}

	private boolean runUpTo(long task) {
		this.deadline = Math.min(this.deadline, LoopCounters.now() + this.timeout);
		boolean ran = false;
		while (this.tasks.taken() < task && LoopCounters.now() < this.deadline && this.turn.runOneTask()) {
			ran = true;
		}
		return ran;
	}

}
