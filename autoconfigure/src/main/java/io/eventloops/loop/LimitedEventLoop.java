package io.eventloops.loop;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import io.netty.util.concurrent.ScheduledFuture;
import org.jspecify.annotations.Nullable;

/**
 * The producers' side of a loop: every way of handing it a task ends in
 * {@link #addTask(Runnable)}, under the task limits. {@link ManagedEventLoop} runs them.
 */
abstract class LimitedEventLoop extends SingleThreadIoEventLoop {

	private final TaskQueue tasks;

	private final Admission admission;

	private final Sleep sleep;

	private final int highWaterMark;

	private volatile @Nullable Thread thread;

	LimitedEventLoop(IoEventLoopGroup parent, Executor executor, LoopParts parts) {
		// Tail tasks are rare, so their queue is one that takes no room while it is
		// empty.
		super(parent, executor, parts.io()::attachTo, parts.tasks(), new ConcurrentLinkedQueue<>(),
				RejectedExecutionHandlers.reject());
		this.tasks = parts.tasks();
		this.admission = parts.admission();
		this.sleep = parts.sleep();
		this.highWaterMark = parts.plan().settings().pendingTasks().highWaterMark();
	}

	final @Nullable Thread thread() {
		return this.thread;
	}

	final void runsOn(Thread thread) {
		this.thread = thread;
	}

	@Override
	protected final void addTask(Runnable task) {
		long ticket = this.tasks.tryReserve(this.highWaterMark);
		if (ticket == TaskQueue.NO_ROOM) {
			ticket = reserveAboveMark(task);
		}
		// Checked after reserving: the loop shuts down first and then waits for every
		// reservation, so a task either runs or is refused here.
		if (isShutdown()) {
			this.tasks.release();
			reject();
		}
		this.tasks.publish(task, ticket);
		if (inEventLoop()) {
			this.tasks.noteOwnTicket(ticket);
		}
		else if (this.sleep.isAnnounced() && this.tasks.size() > this.highWaterMark / 2) {
			// Tasks that do not wake the loop, such as unflushed writes, must not fill
			// it.
			wakeup(false);
		}
	}

	private long reserveAboveMark(Runnable task) {
		if (isShutdown()) {
			reject();
		}
		wakeup(false);
		return this.admission.admit(task, this.thread);
	}

	/** A task that has got past {@link #addTask(Runnable)} will run, so it stays. */
	@Override
	protected final boolean removeTask(Runnable task) {
		return false;
	}

	@Override
	public final Future<?> submit(Runnable task) {
		return judging(task, () -> super.submit(task));
	}

	@Override
	public final <T> Future<T> submit(Runnable task, T result) {
		return judging(task, () -> super.submit(task, result));
	}

	@Override
	public final <T> Future<T> submit(Callable<T> task) {
		return judging(task, () -> super.submit(task));
	}

	@Override
	public final ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
		return judging(task, () -> super.schedule(task, delay, unit));
	}

	@Override
	public final <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
		return judging(task, () -> super.schedule(task, delay, unit));
	}

	@Override
	public final ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long delay, long period, TimeUnit unit) {
		return judging(task, () -> super.scheduleAtFixedRate(task, delay, period, unit));
	}

	@Override
	public final ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long delay, long gap, TimeUnit unit) {
		return judging(task, () -> super.scheduleWithFixedDelay(task, delay, gap, unit));
	}

	@Override
	public final <T> List<java.util.concurrent.Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
			throws InterruptedException {
		try (TaskOrigin.Wrapping wrapping = TaskOrigin.wrappingFirstOf(tasks)) {
			return super.invokeAll(tasks);
		}
	}

	@Override
	public final <T> List<java.util.concurrent.Future<T>> invokeAll(Collection<? extends Callable<T>> tasks,
			long timeout, TimeUnit unit) throws InterruptedException {
		try (TaskOrigin.Wrapping wrapping = TaskOrigin.wrappingFirstOf(tasks)) {
			return super.invokeAll(tasks, timeout, unit);
		}
	}

	@Override
	public final <T> T invokeAny(Collection<? extends Callable<T>> tasks)
			throws InterruptedException, ExecutionException {
		try (TaskOrigin.Wrapping wrapping = TaskOrigin.wrappingFirstOf(tasks)) {
			return super.invokeAny(tasks);
		}
	}

	@Override
	public final <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
			throws InterruptedException, ExecutionException, TimeoutException {
		try (TaskOrigin.Wrapping wrapping = TaskOrigin.wrappingFirstOf(tasks)) {
			return super.invokeAny(tasks, timeout, unit);
		}
	}

	private <T> T judging(Object task, Supplier<T> call) {
		if (!this.admission.canRefuse()) {
			return call.get();
		}
		try (TaskOrigin.Wrapping wrapping = TaskOrigin.wrapping(task)) {
			return call.get();
		}
	}

}
