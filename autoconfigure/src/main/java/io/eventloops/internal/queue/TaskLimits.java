package io.eventloops.internal.queue;

import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

import org.jspecify.annotations.Nullable;

/**
 * The way into a queue. At the high-water mark a producer waits if it may, and past the
 * maximum the application's tasks are refused.
 */
public final class TaskLimits {

	private final String loop;

	private final Options options;

	private final TaskQueue tasks;

	private final int highWaterMark;

	private final long max;

	private final Backpressure backpressure;

	private final OverloadLog overload;

	private final LongAdder rejected = new LongAdder();

	private final LongAdder overLimit = new LongAdder();

	/**
	 * Creates the limits of one loop.
	 * @param loop its name
	 * @param options its settings
	 * @param tasks its queue
	 * @param progress gives a number that changes whenever it finishes a task or an event
	 */
	public TaskLimits(String loop, Options options, TaskQueue tasks, LongSupplier progress) {
		Integer max = options.max();
		this.loop = loop;
		this.options = options;
		this.tasks = tasks;
		this.highWaterMark = options.highWaterMark();
		this.max = (max != null) ? max : TaskQueue.UNBOUNDED;
		this.backpressure = new Backpressure(tasks, options, progress);
		this.overload = new OverloadLog(loop, tasks, this.highWaterMark);
	}

	/**
	 * Adds a task of the loop's own thread, which neither waits nor is refused.
	 * @param task the task
	 * @param mark comes back as {@link TaskQueue#lastMark()}
	 * @return the task's number
	 */
	public long addOwn(Runnable task, char mark) {
		long number = this.tasks.offer(task, this.highWaterMark, mark);
		if (number == TaskQueue.NO_ROOM) {
			this.overload.markReached();
			number = this.tasks.offer(task, this.max, mark);
		}
		return (number != TaskQueue.NO_ROOM) ? number : addOverLimit(task, mark);
	}

	/**
	 * Adds a task of another thread, perhaps after a wait.
	 * @param task the task
	 * @param loopThread the loop's thread, if it has one yet
	 * @throws RejectedExecutionException if the task is refused
	 */
	public void add(Runnable task, @Nullable Thread loopThread) {
		if (offer(task, this.highWaterMark)) {
			return;
		}
		this.overload.markReached();
		if (this.backpressure.mayWait() && ((this.backpressure.takePass() && addUnlessRefused(task))
				|| this.backpressure.addWhenThereIsRoom(task, loopThread))) {
			return;
		}
		if (!addUnlessRefused(task)) {
			this.rejected.increment();
			throw new RejectedExecutionException(this.loop + " refused a task: " + Math.max(this.tasks.size(), this.max)
					+ " tasks are pending and " + this.options.maxProperty() + " is " + this.max);
		}
	}

	private boolean addUnlessRefused(Runnable task) {
		return offer(task, this.max)
				|| (this.options.origin().isLibrary(task) && addOverLimit(task, (char) 0) != TaskQueue.NO_ROOM);
	}

	private boolean offer(Runnable task, long bound) {
		return this.tasks.offer(task, bound, (char) 0) != TaskQueue.NO_ROOM;
	}

	private long addOverLimit(Runnable task, char mark) {
		this.overLimit.increment();
		return this.tasks.offer(task, TaskQueue.UNBOUNDED, mark);
	}

	/**
	 * Adds a timer that is due, or a task of the starter's own, whatever the depth.
	 * @param task the task
	 * @return its number
	 */
	public long addUnlimited(Runnable task) {
		return this.tasks.offer(task, TaskQueue.UNBOUNDED, (char) 0);
	}

	/** Called by the loop between tasks, to resume the producers that wait. */
	public void resumeProducers() {
		this.backpressure.resumeProducers();
	}

	/**
	 * Called by the loop after each turn, to notice the end of an overload.
	 * @param now the time
	 */
	public void turnEnded(long now) {
		if (this.overload.hasJustEnded(now)) {
			this.backpressure.reset();
		}
	}

	/**
	 * Tells how soon the loop has to end a turn to notice the end of an overload.
	 * @return nanoseconds, or {@link Long#MAX_VALUE} if there is no overload
	 */
	public long longestSleep() {
		return this.overload.isOverloaded() ? OverloadLog.CALM : Long.MAX_VALUE;
	}

	public boolean isPastHalfTheMark() {
		return this.tasks.size() > this.highWaterMark / 2;
	}

	public boolean isAtHighWaterMark() {
		// The flag spares the usual caller the cache lines that change with every task.
		return this.overload.isOverloaded() && this.tasks.size() >= this.highWaterMark;
	}

	public long rejected() {
		return this.rejected.sum();
	}

	public long overLimit() {
		return this.overLimit.sum();
	}

	public long waits() {
		return this.backpressure.waits.sum();
	}

	public Duration waited() {
		return Duration.ofNanos(this.backpressure.waitedNanos.sum());
	}

	/**
	 * The limits of a group's loops.
	 *
	 * @param highWaterMark the depth from which producers wait
	 * @param max the depth from which the application's tasks are refused, if there is
	 * one
	 * @param maxProperty the setting for that, to name in a refusal
	 * @param maxWait the longest wait for room
	 * @param origin tells which tasks are never refused
	 * @param nonBlockingThreads producers that never wait, beside event loops
	 */
	public record Options(int highWaterMark, @Nullable Integer max, String maxProperty, Duration maxWait,
			TaskOrigin origin, Predicate<Thread> nonBlockingThreads) {
	}

}
