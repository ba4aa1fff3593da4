package io.eventloops.loop;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.Stream;

import io.eventloops.testing.HeldLoop;
import io.eventloops.testing.LogCapture;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

import static io.eventloops.loop.OneLoop.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Who waits at the high-water mark. The longest wait is a minute, so a wait that ends
 * here has not timed out.
 */
class BackpressureTests {

	private static final int MARK = 10;

	private final OneLoop one = new OneLoop(OneLoop.builder()
		.highWaterMark(MARK)
		.maxWait(Duration.ofMinutes(1))
		.nonBlockingThreads(Schedulers::isNonBlockingThread));

	@AfterEach
	void close() {
		this.one.close();
	}

	@Test
	void aPlainThreadWaitsFromTheMarkUntilThereIsRoom() throws Exception {
		Future<Boolean> producer;
		try (HeldLoop held = holdAtTheMark()) {
			producer = startWaitingProducer(new CompletableFuture<>());
			assertThat(this.one.tasks().pending()).isEqualTo(MARK);
		}
		assertThat(producer.get(30, TimeUnit.SECONDS)).isFalse();
		assertThat(this.one.tasks().waited()).isPositive();
		assertThat(this.one.tasks().peak()).isEqualTo(MARK);
	}

	@Test
	void aProducerResumesBeforeTheLoopRunsDry() throws Exception {
		CompletableFuture<Boolean> resumed = new CompletableFuture<>();
		try (HeldLoop held = this.one.hold()) {
			this.one.add(MARK / 2);
			this.one.loop.execute(resumed::join);
			this.one.add(MARK / 2 - 1);
			Future<Boolean> producer = startWaitingProducer(new CompletableFuture<>());
			held.close();
			producer.get(30, TimeUnit.SECONDS);
			assertThat(this.one.tasks().pending()).isGreaterThanOrEqualTo(MARK / 2);
		}
		finally {
			resumed.complete(true);
		}
	}

	@Test
	void anInterruptEndsTheWaitAndIsKept() throws Exception {
		try (HeldLoop held = holdAtTheMark()) {
			CompletableFuture<Thread> thread = new CompletableFuture<>();
			Future<Boolean> producer = startWaitingProducer(thread);
			thread.get().interrupt();
			assertThat(producer.get(30, TimeUnit.SECONDS)).isTrue();
			assertThat(this.one.tasks().pending()).isEqualTo(MARK + 1);
		}
	}

	@Test
	void afterItsWaitATaskGetsInUpToTheMaximum() throws Exception {
		Duration wait = Duration.ofMillis(20);
		try (OneLoop limited = new OneLoop(OneLoop.builder().highWaterMark(1).maxPendingTasks(3).maxWait(wait));
				HeldLoop held = limited.hold()) {
			limited.add(3);
			assertThatExceptionOfType(RejectedExecutionException.class).isThrownBy(() -> limited.add(1));
			// The third task had a pass, which does not spare a wait that may save a
			// refusal.
			assertThat(limited.tasks().waits()).isEqualTo(2);
			assertThat(limited.tasks().waited()).isGreaterThanOrEqualTo(wait.multipliedBy(2));
		}
	}

	static Stream<Named<Consumer<Runnable>>> threadsThatMustNotBlock() {
		return Stream.of(
				Named.of("a loop of Netty's",
						(task) -> runAndEnd(new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory()), task)),
				Named.of("another loop of ours", (task) -> runAndEnd(OneLoop.builder().threads(1).build(), task)),
				Named.of("a thread of a shaded Netty", (task) -> new FastThreadLocalThread(task).start()),
				Named.of("Reactor's non-blocking thread", (task) -> {
					Scheduler scheduler = Schedulers.newParallel("parallel", 1);
					scheduler.schedule(() -> {
						task.run();
						scheduler.dispose();
					});
				}));
	}

	@ParameterizedTest
	@MethodSource("threadsThatMustNotBlock")
	void someThreadsNeverWait(Consumer<Runnable> thread) throws Exception {
		try (HeldLoop held = holdAtTheMark()) {
			thread.accept(() -> this.one.add(1));
			eventually().until(() -> this.one.tasks().pending() + this.one.tasks().waits() > MARK);
			assertThat(this.one.tasks().waits()).isZero();
		}
	}

	@Test
	void theLoopNeverWaitsForItself() throws Exception {
		this.one.loop.submit(() -> this.one.add(2 * MARK)).sync();
		assertThat(this.one.tasks().waits()).isZero();
	}

	@Test
	void theHolderOfTheMonitorThatTheLoopIsBlockedOnDoesNotWait() {
		Object monitor = new Object();
		synchronized (monitor) {
			this.one.loop.execute(() -> {
				synchronized (monitor) {
					this.one.add(1);
				}
			});
			eventually().ignoreExceptions()
				.until(() -> this.one.monitor.thread().getState() == Thread.State.BLOCKED
						&& this.one.tasks().pending() == 0);
			this.one.add(2 * MARK);
		}
		assertThat(this.one.tasks().waited()).isLessThan(Duration.ofMinutes(1));
		assertThat(this.one.tasks().peak()).isGreaterThanOrEqualTo(2 * MARK);
	}

	@Test
	void aWaitEndsWhenTheLoopBlocksOnTheWaitersLockButOthersGoOnWaiting() throws Exception {
		ReentrantLock lock = new ReentrantLock();
		CompletableFuture<Void> go = new CompletableFuture<>();
		CountDownLatch done = new CountDownLatch(1);
		this.one.loop.execute(() -> {
			go.join();
			lock.lock();
			try {
				this.one.add(1);
			}
			finally {
				lock.unlock();
			}
		});
		eventually().until(() -> this.one.tasks().pending() == 0);
		this.one.add(MARK);
		Future<Boolean> bystander = startWaitingProducer(new CompletableFuture<>());
		OneLoop.onNewThread(() -> {
			lock.lock();
			try {
				this.one.add(1);
				return done.await(1, TimeUnit.MINUTES);
			}
			finally {
				lock.unlock();
			}
		});
		eventually().until(() -> this.one.tasks().waits() == 2);
		go.complete(null);
		eventually().until(() -> this.one.tasks().pending() == MARK + 1);
		assertThat(bystander).isNotDone();
		done.countDown();
		bystander.get();
	}

	@ParameterizedTest
	@MethodSource(TestTransports.AVAILABLE)
	void anOverloadIsLoggedOnceWhenItStartsAndOnceWhenItEnds(Transport transport) throws Exception {
		try (OneLoop small = new OneLoop(OneLoop.builder().highWaterMark(MARK), transport);
				LogCapture log = new LogCapture()) {
			// A distant timer must not keep the loop asleep past the end of the overload.
			small.loop.schedule(OneLoop.NOTHING, 1, TimeUnit.HOURS);
			for (int overload = 1; overload <= ((transport == Transport.NIO) ? 2 : 1); overload++) {
				small.loop.submit(() -> small.add(100 * MARK)).sync();
				small.add(100 * MARK);
				int expected = overload;
				eventually().until(() -> log.containing("eventloop-test-0 is no longer overloaded").size() == expected);
				assertThat(log.containing("WARN eventloop-test-0 is overloaded")).hasSize(expected);
			}
		}
	}

	private HeldLoop holdAtTheMark() throws InterruptedException {
		HeldLoop held = this.one.hold();
		this.one.add(MARK);
		assertThat(this.one.tasks().waits()).isZero();
		return held;
	}

	/** Its result is whether the thread was left interrupted. */
	private Future<Boolean> startWaitingProducer(CompletableFuture<Thread> thread) {
		Future<Boolean> producer = OneLoop.onNewThread(() -> {
			thread.complete(Thread.currentThread());
			this.one.add(1);
			return Thread.currentThread().isInterrupted();
		});
		eventually().until(() -> this.one.tasks().waits() == 1);
		return producer;
	}

	private static void runAndEnd(EventLoopGroup group, Runnable task) {
		group.submit(task).addListener((done) -> group.shutdownGracefully(0, 0, TimeUnit.SECONDS));
	}

	/** Netty's thread class, as it looks after shading: the same name elsewhere. */
	private static final class FastThreadLocalThread extends Thread {

		FastThreadLocalThread(Runnable task) {
			super(task);
		}

	}

}
