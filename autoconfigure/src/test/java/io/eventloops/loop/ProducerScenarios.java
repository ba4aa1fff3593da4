package io.eventloops.loop;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

import io.eventloops.testing.HeldLoop;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadEventLoop;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Scenarios in which the thread that hands over tasks is in trouble, or makes some.
 */
final class ProducerScenarios {

	/** Three times the highest default mark. At 100 a second, they take 20 minutes. */
	private static final int TASKS = 200_000;

	private ProducerScenarios() {
	}

	/**
	 * Calls each way in at every depth near the end of the stack. The loop is held, so
	 * that it needs no wake-up: an overflow inside that of Netty's native handlers is
	 * theirs.
	 */
	static String overflowTheStack(Contender.Running running) throws Exception {
		SingleThreadEventLoop loop = running.loop();
		AtomicLong ran = new AtomicLong();
		Runnable task = ran::incrementAndGet;
		List<Runnable> waysIn = List.of(() -> loop.execute(task), () -> loop.lazyExecute(task), () -> loop.submit(task),
				() -> loop.schedule(task, 0, TimeUnit.SECONDS));
		long[] outcomes = new long[2];
		try (HeldLoop held = HeldLoop.hold(loop)) {
			// A class whose initializer overflows is lost for good, on any loop.
			waysIn.forEach(Runnable::run);
			Thread caller = new Thread(null, () -> {
				for (int round = 0; round < 20; round++) {
					waysIn.forEach((wayIn) -> callWhileUnwinding(wayIn, outcomes));
				}
			}, "overflowing", 256 * 1024);
			caller.start();
			caller.join();
		}
		assertThat(outcomes).as("calls that returned, and that overflowed").doesNotContain(0);
		loop.schedule(OneLoop.NOTHING, 1, TimeUnit.MILLISECONDS).get(30, TimeUnit.SECONDS);
		return ((ran.get() >= waysIn.size() + outcomes[0]) ? "all accepted tasks ran, " : "tasks were lost, ")
				+ loop.pendingTasks() + " pending, " + (running.shutDown() ? "shut down" : "stuck");
	}

	/** Returns whether the call has got through at a greater depth. */
	@SuppressWarnings("InfiniteRecursion")
	private static boolean callWhileUnwinding(Runnable wayIn, long[] outcomes) {
		try {
			if (callWhileUnwinding(wayIn, outcomes)) {
				return true;
			}
			wayIn.run();
			outcomes[0]++;
			return true;
		}
		catch (StackOverflowError ex) {
			outcomes[1]++;
			return false;
		}
	}

	static String produceWhileHolding(Contender.Running running, Guard guard) throws Exception {
		EventLoop loop = running.loop();
		CountDownLatch ran = new CountDownLatch(TASKS);
		Runnable task = ran::countDown;
		guard.run(loop, (count) -> IntStream.range(0, count).forEach((i) -> loop.execute(task)));
		ran.await();
		long waits = (running.group() instanceof ManagedEventLoopGroup ours)
				? ours.monitors().get(0).snapshot().tasks().waits() : 0;
		return "all ran, with " + ((waits < 200) ? "few" : waits) + " waits";
	}

	/** Something that the loop waits for while the producer holds it. */
	enum Guard {

		READ_LOCK {
			@Override
			void run(Executor loop, IntConsumer produce) {
				ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
				holding(lock.readLock(), lock.writeLock(), loop, () -> produce.accept(TASKS));
			}
		},

		/** Let go and taken again, so that the loop makes progress between the waits. */
		STAMPED_LOCK_IN_STEPS {
			@Override
			void run(Executor loop, IntConsumer produce) {
				StampedLock lock = new StampedLock();
				for (int step = 0; step < TASKS / 100; step++) {
					holding(lock.asReadLock(), lock.asWriteLock(), loop, () -> produce.accept(100));
				}
			}
		},

		LATCH {
			@Override
			void run(Executor loop, IntConsumer produce) throws InterruptedException {
				try (HeldLoop held = HeldLoop.hold(loop)) {
					produce.accept(TASKS);
				}
			}
		},

		MONITOR_ON_A_VIRTUAL_THREAD {
			@Override
			boolean isAvailable() {
				return Runtime.version().feature() >= 21;
			}

			@Override
			void run(Executor loop, IntConsumer produce) throws Exception {
				Object monitor = new Object();
				ExecutorService virtual = (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor")
					.invoke(null);
				virtual.submit(() -> {
					synchronized (monitor) {
						loop.execute(() -> {
							synchronized (monitor) {
								monitor.notifyAll();
							}
						});
						produce.accept(TASKS);
					}
				}).get();
				virtual.shutdown();
			}
		};

		boolean isAvailable() {
			return true;
		}

		abstract void run(Executor loop, IntConsumer produce) throws Exception;

		@SuppressWarnings("LockNotBeforeTry")
		private static void passThrough(Lock lock) {
			lock.lock();
			lock.unlock();
		}

		static void holding(Lock producers, Lock loops, Executor loop, Runnable produce) {
			producers.lock();
			try {
				loop.execute(() -> passThrough(loops));
				produce.run();
			}
			finally {
				producers.unlock();
			}
		}

	}

}
