package io.eventloops.loop;

import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;

import org.jspecify.annotations.Nullable;

/**
 * Decides what happens to a task that finds the queue at its high-water mark: its
 * producer waits if it may, and then only the application's tasks past the maximum are
 * refused.
 */
final class Admission {

	private final String loop;

	private final GroupSettings settings;

	private final TaskQueue tasks;

	private final int highWaterMark;

	private final long max;

	private final TaskOrigin origin;

	private final Backpressure backpressure;

	private final OverloadLog overload;

	private final LongAdder rejected = new LongAdder();

	private final LongAdder overLimit = new LongAdder();

	Admission(String loop, GroupSettings settings, TaskQueue tasks, Predicate<Thread> nonBlockingThreads) {
		GroupSettings.PendingTasks limits = settings.pendingTasks();
		Integer max = limits.max();
		this.loop = loop;
		this.settings = settings;
		this.tasks = tasks;
		this.highWaterMark = limits.highWaterMark();
		this.max = (max != null) ? max : TaskQueue.UNBOUNDED;
		this.origin = new TaskOrigin(limits.libraryPackages());
		this.backpressure = new Backpressure(tasks, limits, nonBlockingThreads);
		this.overload = new OverloadLog(loop, tasks, this.highWaterMark);
	}

	boolean canRefuse() {
		return this.max != TaskQueue.UNBOUNDED;
	}

	/**
	 * Finds a place for a task for which there was none below the high-water mark.
	 * @return its ticket
	 * @throws RejectedExecutionException if it is refused
	 */
	long admit(Runnable task, @Nullable Thread loopThread) {
		this.overload.markReached();
		boolean own = Thread.currentThread() == loopThread;
		long ticket = own ? TaskQueue.NO_ROOM : this.backpressure.awaitRoom(loopThread);
		if (ticket == TaskQueue.NO_ROOM) {
			ticket = this.tasks.tryReserve(this.max);
		}
		if (ticket != TaskQueue.NO_ROOM) {
			return ticket;
		}
		if (own || this.origin.isLibrary(task)) {
			this.overLimit.increment();
			return this.tasks.tryReserve(TaskQueue.UNBOUNDED);
		}
		this.rejected.increment();
		throw new RejectedExecutionException(this.loop + " refused a task: " + Math.max(this.tasks.size(), this.max)
				+ " tasks are pending and " + this.settings.property("pending-tasks.max") + " is " + this.max);
	}

	void taskTaken() {
		this.backpressure.taskTaken();
	}

	void turnEnded(long now) {
		this.overload.checkForEnd(now);
	}

	/** An overloaded loop must look up again to notice that the overload has ended. */
	long longestSleep() {
		return this.overload.isOverloaded() ? OverloadLog.CALM : Long.MAX_VALUE;
	}

	/** The number of tasks above the high-water mark; 0 or less if there is none. */
	int excess() {
		return this.overload.isOverloaded() ? this.tasks.size() - this.highWaterMark : 0;
	}

	boolean isAtHighWaterMark() {
		// The flag spares the usual caller two cache lines that change with every task.
		return this.overload.isOverloaded() && this.tasks.size() >= this.highWaterMark;
	}

	LoopSnapshot.Tasks snapshot(long completed) {
		return new LoopSnapshot.Tasks(this.tasks.size(), this.tasks.peak(), completed, this.rejected.sum(),
				this.overLimit.sum(), this.backpressure.waits(), Duration.ofNanos(this.backpressure.waitedNanos()));
	}

}
