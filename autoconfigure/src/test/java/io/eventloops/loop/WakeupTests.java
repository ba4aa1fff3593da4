package io.eventloops.loop;

import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

import io.eventloops.testing.FaultySelectors;
import io.eventloops.testing.HeldLoop;
import io.eventloops.testing.SelectorModes;
import io.netty.channel.SingleThreadEventLoop;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import static io.eventloops.loop.OneLoop.eventually;
import static org.assertj.core.api.Assertions.assertThat;

class WakeupTests {

	@Test
	void aLoopThatIsAwakeIsNotWoken() throws Exception {
		try (OneLoop one = new OneLoop(OneLoop.builder()); HeldLoop held = one.hold()) {
			long before = one.snapshot().io().wakeups();
			one.add(1000);
			assertThat(one.snapshot().io().wakeups()).isEqualTo(before);
		}
	}

	@Test
	void aSleepingLoopIsWokenOnceHoweverManyTasksFollow() throws Exception {
		FaultySelectors selectors = FaultySelectors.wrapping();
		CompletableFuture<Void> asleep = new CompletableFuture<>();
		CompletableFuture<Void> resume = new CompletableFuture<>();
		try (OneLoop one = new OneLoop(OneLoop.builder().selectorProvider(selectors))) {
			SleepState sleep = ((ManagedEventLoop) one.loop).io.sleep;
			// Keeps the loop inside its select, whatever wakes it.
			selectors.inject((selector) -> {
				if (sleep.isAnnounced()) {
					asleep.complete(null);
					resume.join();
				}
				return false;
			});
			((SingleThreadEventLoop) one.loop).lazyExecute(OneLoop.NOTHING);
			asleep.get();
			long before = one.snapshot().io().wakeups();
			one.add(1000);
			long wakeups = one.snapshot().io().wakeups() - before;
			resume.complete(null);
			assertThat(wakeups).isOne();
		}
	}

	@Test
	void aTaskThatComesJustBeforeTheSleepIsAnnouncedIsNotSleptOn() throws Exception {
		EventLoopGroupBuilder builder = OneLoop.builder().idleSpin(Duration.ZERO).taskSlice(Duration.ofSeconds(1));
		CountDownLatch ran = new CountDownLatch(1);
		try (OneLoop one = sleepingForAnHour(builder, Transport.NIO)) {
			try (HeldLoop held = one.hold()) {
				// The loop completes this between finding its queue empty and announcing.
				one.group.releaseDescriptors()
					.thenRun(() -> OneLoop.onNewThread(() -> one.loop.submit(ran::countDown)).join());
			}
			assertThat(ran.await(30, TimeUnit.SECONDS)).isTrue();
		}
	}

	@Test
	void tasksThatDoNotWakeTheLoopCannotFillItsQueue() throws Exception {
		EventLoopGroupBuilder builder = OneLoop.builder().maxPendingTasks(100).maxWait(Duration.ofMinutes(1));
		try (OneLoop one = sleepingForAnHour(builder, Transport.NIO)) {
			for (int i = 0; i < 10_000; i++) {
				((SingleThreadEventLoop) one.loop).lazyExecute(OneLoop.NOTHING);
			}
			eventually().until(() -> one.tasks().pending() <= 50);
			assertThat(one.tasks().waited()).isLessThan(Duration.ofMinutes(1));
		}
	}

	@ParameterizedTest
	@MethodSource(TestTransports.AVAILABLE)
	void aTaskForTheEndOfATurnAndANearerTimerWakeTheLoop(Transport transport) throws Exception {
		try (OneLoop one = sleepingForAnHour(OneLoop.builder(), transport)) {
			CompletableFuture<String> tail = new CompletableFuture<>();
			((SingleThreadEventLoop) one.loop).executeAfterEventLoopIteration(() -> tail.complete("ran"));
			assertThat(tail.get(30, TimeUnit.SECONDS)).isEqualTo("ran");
			one.awaitSleep();
			assertThat(one.loop.schedule(() -> "ran", 5, TimeUnit.MILLISECONDS).get(30, TimeUnit.SECONDS))
				.isEqualTo("ran");
		}
	}

	@Tag("sweep")
	@ParameterizedTest
	@MethodSource(TestTransports.AVAILABLE)
	void noHandOffIsStrandedWithoutASpin(Transport transport) {
		handOff(OneLoop.builder().idleSpin(Duration.ZERO), transport, 1, OneLoop.scaled(15_000, 400_000));
	}

	@Tag("sweep")
	@Tag("selector-modes")
	@ParameterizedTest
	@MethodSource(SelectorModes.ALL)
	void noHandOffFromRacingProducersIsStranded(SelectorMode mode) {
		handOff(SelectorModes.builder(mode), Transport.NIO, 2, OneLoop.scaled(10_000, 300_000));
	}

	/** Each producer awaits its task before the next, so nothing hides a lost wake-up. */
	private static void handOff(EventLoopGroupBuilder builder, Transport transport, int producers, int each) {
		try (OneLoop one = sleepingForAnHour(builder, transport)) {
			IntStream.range(0, producers).mapToObj((seed) -> OneLoop.onNewThread(() -> {
				Random random = new Random(seed);
				AtomicInteger done = new AtomicInteger();
				for (int i = 1; i <= each; i++) {
					OneLoop.spin(random.nextInt(1 << random.nextInt(16)));
					one.loop.execute(done::incrementAndGet);
					awaitCount(done, i);
				}
				return null;
			})).toList().forEach(CompletableFuture::join);
		}
	}

	private static void awaitCount(AtomicInteger done, int count) {
		long start = System.nanoTime();
		while (done.get() < count) {
			long waited = System.nanoTime() - start;
			if (waited > TimeUnit.SECONDS.toNanos(30)) {
				throw new AssertionError("Hand-off " + count + " was stranded");
			}
			if (waited > 50_000) {
				LockSupport.parkNanos(1000);
			}
		}
	}

	/** Without a timer a loop looks up once a second, which would hide a lost wake-up. */
	private static OneLoop sleepingForAnHour(EventLoopGroupBuilder builder, Transport transport) {
		OneLoop one = new OneLoop(builder, transport);
		one.loop.schedule(OneLoop.NOTHING, 1, TimeUnit.HOURS);
		one.awaitSleep();
		return one;
	}

}
