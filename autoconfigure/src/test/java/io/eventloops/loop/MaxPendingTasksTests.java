package io.eventloops.loop;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

import io.eventloops.loop.internal.WatchedLoop;
import io.eventloops.testing.HeldLoop;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import static io.eventloops.loop.OneLoop.NOTHING;
import static io.eventloops.loop.OneLoop.eventually;
import static io.eventloops.loop.OneLoop.limitedTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

class MaxPendingTasksTests {

	private static final Callable<String> CALL = () -> "value";

	@ParameterizedTest
	@ValueSource(ints = { 1, 2, 3, 15, 100, 2049 })
	void theTaskAfterTheMaximumIsRefusedAndThereIsRoomAgainLater(int max) throws Exception {
		try (OneLoop one = new OneLoop(OneLoop.builder().maxPendingTasks(max))) {
			for (int round = 1; round <= 2; round++) {
				try (HeldLoop held = one.hold()) {
					one.add(max);
					assertThatExceptionOfType(RejectedExecutionException.class).isThrownBy(() -> one.add(1))
						.withMessageContainingAll("eventloop-test-0", max + " tasks are pending",
								"eventloops.groups.test.pending-tasks.max");
					assertThat(one.tasks().pending()).isEqualTo(max);
				}
				one.drain();
				assertThat(one.tasks().rejected()).isEqualTo(round);
			}
			assertThat(one.tasks().peak()).isEqualTo(max);
		}
	}

	@ParameterizedTest
	@CsvSource({ "1, 1", "7, 7", "1000, 1000", "1000, 10" })
	void racingProducersGetInExactlyUpToTheMaximum(int max, int mark) throws Exception {
		try (OneLoop one = new OneLoop(limitedTo(max).highWaterMark(mark))) {
			for (int round = 0; round < 10; round++) {
				CyclicBarrier start = new CyclicBarrier(4);
				try (HeldLoop held = one.hold()) {
					List<CompletableFuture<Integer>> producers = Stream.generate(() -> OneLoop.onNewThread(() -> {
						start.await();
						return addUntilRefused(one);
					})).limit(4).toList();
					assertThat(producers.stream().mapToInt(CompletableFuture::join).sum()).isEqualTo(max);
				}
				one.drain();
			}
		}
	}

	static Stream<Named<ThrowingConsumer<EventLoop>>> waysToSubmit() {
		return Stream.of(Named.of("submit a Runnable", (loop) -> loop.submit(NOTHING)),
				Named.of("submit with a result", (loop) -> loop.submit(NOTHING, "value")),
				Named.of("submit a Callable", (loop) -> loop.submit(CALL)),
				Named.of("submit to the group", (loop) -> loop.parent().submit(CALL)),
				Named.of("schedule a Runnable", (loop) -> loop.schedule(NOTHING, 1, TimeUnit.HOURS)),
				Named.of("schedule a Callable", (loop) -> loop.schedule(CALL, 0, TimeUnit.HOURS)),
				Named.of("at a fixed rate", (loop) -> loop.scheduleAtFixedRate(NOTHING, 1, 1, TimeUnit.HOURS)),
				Named.of("with a fixed delay", (loop) -> loop.scheduleWithFixedDelay(NOTHING, 1, 1, TimeUnit.HOURS)),
				Named.of("invokeAll with a timeout", (loop) -> loop.invokeAll(List.of(CALL), 1, TimeUnit.SECONDS)),
				Named.of("invokeAny with a timeout", (loop) -> loop.invokeAny(List.of(CALL), 1, TimeUnit.SECONDS)),
				Named.of("invokeAll", (loop) -> loop.invokeAll(List.of(CALL))),
				Named.of("invokeAny", (loop) -> loop.invokeAny(List.of(CALL))));
	}

	@ParameterizedTest
	@MethodSource("waysToSubmit")
	void theApplicationIsRefusedHoweverItSubmits(ThrowingConsumer<EventLoop> way) throws Exception {
		try (OneLoop one = new OneLoop(limitedTo(1)); HeldLoop held = one.hold()) {
			one.add(1);
			assertThatExceptionOfType(RejectedExecutionException.class).isThrownBy(() -> way.accept(one.loop));
			// The refusal leaves nothing behind that would count against Netty's task.
			one.loop.newSucceededFuture(null).addListener(Future::get);
			assertThat(one.tasks().overLimit()).isOne();
		}
	}

	@ParameterizedTest
	@MethodSource("waysToSubmit")
	void aListedPackageGetsInHoweverItSubmits(ThrowingConsumer<EventLoop> way) throws Exception {
		try (OneLoop one = new OneLoop(limitedTo(1).libraryPackages(List.of("io.eventloops")))) {
			try (HeldLoop held = one.hold()) {
				one.add(1);
				OneLoop.onNewThread(() -> {
					assertThatNoException().isThrownBy(() -> way.accept(one.loop));
					return null;
				});
				eventually().until(() -> one.tasks().pending() + one.tasks().rejected() == 2);
				assertThat(one.tasks().rejected()).isZero();
			}
		}
	}

	@Test
	void aPackageIsMatchedByWholeNames() throws Exception {
		try (OneLoop one = new OneLoop(limitedTo(1).libraryPackages(List.of("io.eventloops.lo")));
				HeldLoop held = one.hold()) {
			assertThat(addUntilRefused(one)).isOne();
		}
	}

	@Test
	void nettysTaskGetsInWhileTheSameThreadIsSubmittingTheApplications() throws Exception {
		// As when the overload warning goes to an appender that writes to a channel.
		CompletableFuture<Promise<?>> promise = new CompletableFuture<>();
		EventLoopGroupBuilder builder = OneLoop.builder()
			.maxPendingTasks(1)
			.nonBlockingThreads((thread) -> !promise.join().trySuccess(null));
		CompletableFuture<String> listener = new CompletableFuture<>();
		try (OneLoop one = new OneLoop(builder); HeldLoop held = one.hold()) {
			promise.complete(one.loop.newPromise().addListener((done) -> listener.complete("called")));
			one.add(1);
			assertThatExceptionOfType(RejectedExecutionException.class).isThrownBy(() -> one.loop.submit(CALL));
		}
		assertThat(listener).isCompletedWithValue("called");
	}

	@Test
	void theLoopsOwnTasksAreNeverRefused() throws Exception {
		try (OneLoop one = new OneLoop(limitedTo(1))) {
			one.loop.submit(() -> one.add(10)).sync();
			assertThat(one.tasks().overLimit()).isEqualTo(9);
			assertThat(one.tasks().peak()).isEqualTo(10);
		}
	}

	@Test
	void aRebuildIsNeverRefused() throws Exception {
		try (OneLoop one = new OneLoop(limitedTo(1))) {
			try (HeldLoop held = one.hold()) {
				one.add(1);
				((ManagedNioEventLoopGroup) one.group).rebuildSelectors();
			}
			eventually().until(() -> one.snapshot().selector().rebuilds() == 1);
		}
	}

	@Test
	void theLagProbeTakesNoPlaceAndIsNotCounted() throws Exception {
		try (OneLoop one = new OneLoop(limitedTo(1))) {
			try (HeldLoop held = one.hold()) {
				((WatchedLoop) one.monitor).sample();
				eventually().until(() -> ((WatchedLoop) one.monitor).sample() > 0);
				assertThat(addUntilRefused(one)).isOne();
			}
			one.awaitSleep();
			assertThat(one.tasks().completed()).isEqualTo(2);
		}
	}

	@Test
	void aPeriodicTimerTakesNoPlaceBetweenItsRuns() throws Exception {
		try (OneLoop one = new OneLoop(limitedTo(3))) {
			one.loop.scheduleAtFixedRate(NOTHING, 0, 1, TimeUnit.HOURS);
			one.drain();
			try (HeldLoop held = one.hold()) {
				assertThat(addUntilRefused(one)).isEqualTo(3);
			}
		}
	}

	@Test
	void aPeriodicTimerKeepsRunningOnAFullQueueAndTakesOnePlaceAtMost() throws Exception {
		AtomicInteger runs = new AtomicInteger();
		try (OneLoop one = new OneLoop(limitedTo(1))) {
			one.loop.execute(() -> {
				one.loop.scheduleAtFixedRate(runs::incrementAndGet, 0, 1, TimeUnit.MICROSECONDS);
				for (int i = 0; i < 3; i++) {
					one.repeat(() -> {
						OneLoop.work(Duration.ofMillis(1));
						return runs.get() < 20;
					});
				}
			});
			eventually().until(() -> runs.get() >= 20);
			assertThat(one.tasks().peak()).isEqualTo(4);
		}
	}

	private static int addUntilRefused(OneLoop one) {
		for (int accepted = 0; accepted < 10_000; accepted++) {
			try {
				one.add(1);
			}
			catch (RejectedExecutionException ex) {
				return accepted;
			}
		}
		throw new AssertionError("Nothing was refused");
	}

}
