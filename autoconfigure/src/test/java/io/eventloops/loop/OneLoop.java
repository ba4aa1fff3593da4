package io.eventloops.loop;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

import io.eventloops.testing.HeldLoop;
import io.netty.channel.EventLoop;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * A group of one loop, and short ways to look at it.
 */
final class OneLoop implements AutoCloseable {

	static final Runnable NOTHING = () -> {
	};

	final ManagedEventLoopGroup group;

	final EventLoop loop;

	final LoopMonitor monitor;

	OneLoop(EventLoopGroupBuilder builder) {
		this(builder, Transport.NIO);
	}

	OneLoop(EventLoopGroupBuilder builder, Transport transport) {
		this.group = builder.threads(1).build(transport);
		this.loop = this.group.next();
		this.monitor = this.group.monitors().get(0);
	}

	static EventLoopGroupBuilder builder() {
		return new EventLoopGroupBuilder("test");
	}

	/** A builder whose loop refuses at once from the given depth. */
	static EventLoopGroupBuilder limitedTo(int max) {
		return builder().maxPendingTasks(max).maxWait(Duration.ZERO);
	}

	/** Polls often, and is patient enough for a busy machine. */
	static ConditionFactory eventually() {
		return Awaitility.await()
			.pollDelay(Duration.ZERO)
			.pollInterval(Duration.ofMillis(2))
			.atMost(Duration.ofSeconds(30));
	}

	/** Picks the size of a stress test. */
	static int scaled(int usual, int inTheSweep) {
		return Boolean.getBoolean("sweep") ? inTheSweep : usual;
	}

	/** Stands for work that holds a loop, without taking a processor. */
	static void work(Duration time) {
		long end = System.nanoTime() + time.toNanos();
		for (long left = time.toNanos(); left > 0; left = end - System.nanoTime()) {
			LockSupport.parkNanos(left);
		}
	}

	static void spin(long nanos) {
		long end = System.nanoTime() + nanos;
		while (System.nanoTime() - end < 0) {
			Thread.onSpinWait();
		}
	}

	static <T> CompletableFuture<T> onNewThread(Callable<T> call) {
		CompletableFuture<T> result = new CompletableFuture<>();
		new Thread(() -> {
			try {
				result.complete(call.call());
			}
			catch (Throwable ex) {
				result.completeExceptionally(ex);
			}
		}).start();
		return result;
	}

	HeldLoop hold() throws InterruptedException {
		return HeldLoop.hold(this.loop);
	}

	void add(int tasks) {
		for (int i = 0; i < tasks; i++) {
			this.loop.execute(NOTHING);
		}
	}

	/** Starts a task that queues itself again for as long as it returns true. */
	void repeat(BooleanSupplier task) {
		this.loop.execute(() -> {
			if (task.getAsBoolean() && !this.loop.isShutdown()) {
				repeat(task);
			}
		});
	}

	/** Returns once everything that is queued has run. */
	void drain() throws InterruptedException {
		eventually().until(() -> tasks().pending() == 0);
		CountDownLatch done = new CountDownLatch(1);
		this.loop.execute(done::countDown);
		done.await();
	}

	void awaitSleep() {
		eventually().until(() -> this.monitor.state() == LoopState.IDLE && snapshot().tasks().pending() == 0);
	}

	LoopSnapshot snapshot() {
		return this.monitor.snapshot();
	}

	LoopSnapshot.Tasks tasks() {
		return snapshot().tasks();
	}

	@Override
	public void close() {
		this.group.close();
	}

}
