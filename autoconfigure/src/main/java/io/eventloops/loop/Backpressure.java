package io.eventloops.loop;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

import io.netty.channel.EventLoop;
import io.netty.util.concurrent.FastThreadLocalThread;
import io.netty.util.internal.ThreadExecutorMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes producers wait for room below the high-water mark, if they are allowed to block.
 */
final class Backpressure {

	/**
	 * How often a waiter looks for itself. The loop may since have blocked on the
	 * waiter's lock, and it reads {@code anyWaiting} without a fence, so it can miss a
	 * newcomer.
	 */
	private static final long RECHECK = TimeUnit.MILLISECONDS.toNanos(1);

	private final TaskQueue tasks;

	private final int highWaterMark;

	private final long maxWait;

	private final Predicate<Thread> nonBlockingThreads;

	private final Set<Thread> waiters = ConcurrentHashMap.newKeySet();

	private final LongAdder waits = new LongAdder();

	private final LongAdder waitedNanos = new LongAdder();

	private volatile boolean anyWaiting;

	Backpressure(TaskQueue tasks, GroupSettings.PendingTasks limits, Predicate<Thread> nonBlockingThreads) {
		this.tasks = tasks;
		this.highWaterMark = limits.highWaterMark();
		this.maxWait = limits.maxWait().toNanos();
		this.nonBlockingThreads = nonBlockingThreads;
	}

	/**
	 * Waits for a place below the high-water mark.
	 * @return its ticket, or {@link TaskQueue#NO_ROOM}
	 */
	long awaitRoom(@Nullable Thread loopThread) {
		Thread caller = Thread.currentThread();
		if (this.maxWait == 0 || isEventLoop(caller) || this.nonBlockingThreads.test(caller)
				|| isFutile(caller, loopThread)) {
			return TaskQueue.NO_ROOM;
		}
		long start = System.nanoTime();
		this.waits.increment();
		this.waiters.add(caller);
		try {
			while (true) {
				this.anyWaiting = true;
				long ticket = this.tasks.tryReserve(this.highWaterMark);
				long left = this.maxWait - (System.nanoTime() - start);
				if (ticket != TaskQueue.NO_ROOM || left <= 0 || isFutile(caller, loopThread)) {
					return ticket;
				}
				LockSupport.parkNanos(this, Math.min(left, RECHECK));
			}
		}
		finally {
			this.waiters.remove(caller);
			this.waitedNanos.add(System.nanoTime() - start);
		}
	}

	/**
	 * Resumes the waiters once the queue is down to half the mark: early enough for the
	 * loop not to run dry, and late enough for each wake-up to bring a batch.
	 */
	void taskTaken() {
		if (this.anyWaiting && this.tasks.size() <= this.highWaterMark / 2) {
			this.anyWaiting = false;
			this.waiters.forEach(LockSupport::unpark);
		}
	}

	long waits() {
		return this.waits.sum();
	}

	long waitedNanos() {
		return this.waitedNanos.sum();
	}

	/** A shaded Netty, such as gRPC's, shows only by the name of its thread class. */
	private static boolean isEventLoop(Thread caller) {
		return ThreadExecutorMap.currentExecutor() instanceof EventLoop || (!(caller instanceof FastThreadLocalThread)
				&& caller.getClass().getSimpleName().equals(FastThreadLocalThread.class.getSimpleName()));
	}

	private static boolean isFutile(Thread caller, @Nullable Thread loopThread) {
		return caller.isInterrupted() || (loopThread != null && waitsForLockOf(caller, loopThread));
	}

	private static boolean waitsForLockOf(Thread caller, Thread loopThread) {
		if (loopThread.getState() != Thread.State.BLOCKED
				&& !(LockSupport.getBlocker(loopThread) instanceof AbstractOwnableSynchronizer)) {
			return false;
		}
		ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(loopThread.getId());
		return info != null && info.getLockOwnerId() == caller.getId();
	}

}
