package io.eventloops.internal.queue;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

import io.netty.channel.EventLoop;
import io.netty.util.concurrent.FastThreadLocalThread;
import io.netty.util.internal.ThreadExecutorMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes producers wait for room below the high-water mark.
 * <p>
 * A loop that makes no progress during a wait may itself be waiting for the producer, on
 * any kind of lock. Waiting for it saves only memory. So each such wait earns passes,
 * which let tasks in without one while memory allows, and eight times as many as the last
 * did.
 */
final class Backpressure {

	/**
	 * How often a waiter looks for itself. The loop reads {@code anyWaiting} without a
	 * fence after its own write, so it can miss a newcomer.
	 */
	private static final long RECHECK = TimeUnit.MILLISECONDS.toNanos(1);

	private static final int PASS_GROWTH = 8;

	final LongAdder waits = new LongAdder();

	final LongAdder waitedNanos = new LongAdder();

	private final TaskQueue tasks;

	private final int highWaterMark;

	private final long maxWait;

	private final Predicate<Thread> nonBlockingThreads;

	private final LongSupplier progress;

	private final Set<Thread> waiters = ConcurrentHashMap.newKeySet();

	private final MemoryBudget memory = new MemoryBudget();

	private final AtomicLong passes = new AtomicLong();

	/** The passes that the last wait earned. Producers race on it; any value will do. */
	private volatile long earned;

	private volatile boolean anyWaiting;

	Backpressure(TaskQueue tasks, TaskLimits.Options options, LongSupplier progress) {
		this.tasks = tasks;
		this.highWaterMark = options.highWaterMark();
		this.maxWait = options.maxWait().toNanos();
		this.nonBlockingThreads = options.nonBlockingThreads();
		this.progress = progress;
	}

	boolean mayWait() {
		Thread caller = Thread.currentThread();
		return this.maxWait != 0 && !isEventLoop(caller) && !this.nonBlockingThreads.test(caller)
				&& !caller.isInterrupted();
	}

	boolean takePass() {
		return this.passes.get() > 0 && this.memory.hasRoom() && this.passes.getAndDecrement() > 0;
	}

	/** Returns whether the task got a place below the high-water mark in time. */
	boolean addWhenThereIsRoom(Runnable task, @Nullable Thread loopThread) {
		Thread caller = Thread.currentThread();
		long start = System.nanoTime();
		long progressSeen = this.progress.getAsLong();
		long progressAt = start;
		this.waits.increment();
		try {
			this.waiters.add(caller);
			while (true) {
				this.anyWaiting = true;
				if (this.tasks.offer(task, this.highWaterMark, (char) 0) != TaskQueue.NO_ROOM) {
					waitEnded(false);
					return true;
				}
				long now = System.nanoTime();
				long progressNow = this.progress.getAsLong();
				if (progressNow != progressSeen) {
					progressSeen = progressNow;
					progressAt = now;
				}
				boolean blocksLoop = loopThread != null && waitsForLockOf(caller, loopThread) && this.memory.hasRoom();
				long left = this.maxWait - (now - start);
				if (left <= 0 || blocksLoop || caller.isInterrupted()) {
					waitEnded(blocksLoop || now - progressAt >= this.maxWait / 2);
					return false;
				}
				LockSupport.parkNanos(this, Math.min(left, RECHECK));
			}
		}
		finally {
			this.waiters.remove(caller);
			this.waitedNanos.add(System.nanoTime() - start);
		}
	}

	private void waitEnded(boolean withoutProgress) {
		if (!withoutProgress) {
			this.earned = this.earned / 2;
			return;
		}
		if (this.tasks.size() <= this.highWaterMark) {
			this.memory.reset();
		}
		long more = Math.min(Math.max(1, this.earned) * PASS_GROWTH, Integer.MAX_VALUE);
		this.earned = more;
		this.passes.set(more);
	}

	/**
	 * Resumes the waiters once the queue is down to half the mark: early enough for the
	 * loop not to run dry, and late enough for each wake-up to bring a batch.
	 */
	void resumeProducers() {
		if (this.anyWaiting && this.tasks.size() <= this.highWaterMark / 2) {
			this.anyWaiting = false;
			this.passes.set(0);
			this.waiters.forEach(LockSupport::unpark);
		}
	}

	void reset() {
		this.earned = 0;
		this.passes.set(0);
		this.memory.reset();
	}

	/** A shaded Netty, such as gRPC's, shows only by the name of its thread class. */
	private static boolean isEventLoop(Thread caller) {
		return ThreadExecutorMap.currentExecutor() instanceof EventLoop || (!(caller instanceof FastThreadLocalThread)
				&& caller.getClass().getSimpleName().equals(FastThreadLocalThread.class.getSimpleName()));
	}

	/** Where the JVM knows a lock's owner, that thread need not wait to find out. */
	private static boolean waitsForLockOf(Thread caller, Thread loopThread) {
		if (loopThread.getState() != Thread.State.BLOCKED
				&& !(LockSupport.getBlocker(loopThread) instanceof AbstractOwnableSynchronizer)) {
			return false;
		}
		ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(loopThread.getId());
		return info != null && info.getLockOwnerId() == caller.getId();
	}

}
