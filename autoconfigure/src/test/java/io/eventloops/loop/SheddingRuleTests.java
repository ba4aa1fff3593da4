package io.eventloops.loop;

import java.util.List;
import java.util.function.Consumer;

import io.eventloops.loop.SimulatedLoop.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static io.eventloops.loop.SimulatedLoop.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

/** Costs are in microseconds, and loads are shares of capacity. */
class SheddingRuleTests {

	private static final int SEEDS = 20;

	@ParameterizedTest
	@ValueSource(longs = { 200, 2000, 10_000, 50_000 })
	void nothingIsRefusedBelowCapacityHoweverSlowTheHandler(long cost) {
		onWarmLoops(cost, (loop) -> assertThat(loop.offer(0.8, cost / 50.0)).noneMatch(Outcome::refused));
	}

	@ParameterizedTest
	@CsvSource({ "200, 50", "200, 3000", "2000, 50", "2000, 300", "2000, 5000", "10000, 300", "10000, 5000" })
	void nothingIsRefusedAfterOneStallOrPause(long cost, long millis) {
		onWarmLoops(cost, (loop) -> {
			loop.stall(1000 * millis);
			assertThat(loop.offer(0.8, 40)).noneMatch(Outcome::refused);
		});
	}

	@ParameterizedTest
	@CsvSource({ "1000, 0.001", "10, 0.05", "3, 0.2", "1.5, 0.4" })
	void nothingIsRefusedForAShortBurst(double load, double seconds) {
		onWarmLoops(2000, (loop) -> {
			assertThat(loop.offer(load, seconds)).noneMatch(Outcome::refused);
			assertThat(loop.offer(0.5, 20)).noneMatch(Outcome::refused);
		});
	}

	@Test
	void nothingIsRefusedWhileTheCodeIsCold() {
		for (int seed = 0; seed < SEEDS; seed++) {
			SimulatedLoop loop = new SimulatedLoop(2000, seed);
			loop.offer(1e-9, 60);
			loop.extraCost((now) -> Math.max(0, 63 * SECOND - now) / 1000);
			assertThat(loop.offer(0.7, 30)).noneMatch(Outcome::refused);
		}
	}

	@ParameterizedTest
	@CsvSource({ "2000, 1.5, false", "2000, 3, false", "2000, 10, false", "500, 3, false", "10000, 1.5, false",
			"10000, 3, false", "2000, 1.5, true", "2000, 3, true" })
	void sustainedOverloadIsServedPromptlyAtNearlyFullCapacity(long cost, double load, boolean inLaterTasks) {
		onWarmLoops(cost, (loop) -> {
			if (inLaterTasks) {
				loop.workInLaterTasks();
			}
			loop.offer(load, 15);
			List<Outcome> outcomes = loop.offer(load, 10);
			assertThat(outcomes.stream().filter((outcome) -> !outcome.refused() && outcome.latency() < 100_000).count())
				.isGreaterThan((long) (0.8 * 10 * SECOND / (double) cost));
			assertThat(outcomes).allMatch((outcome) -> outcome.latency() < SECOND);
		});
	}

	@ParameterizedTest
	@ValueSource(doubles = { 1.5, 3, 10 })
	void sheddingStartsWithinFourSeconds(double load) {
		onWarmLoops(2000, (loop) -> assertThat(loop.offer(load, 10).stream().takeWhile((outcome) -> !outcome.refused()))
			.hasSizeLessThan(4 * 500));
	}

	@Test
	void aLoadThatIsOnlyJustTooHighIsShedBeforeTheWaitGrowsLong() {
		onWarmLoops(2000, (loop) -> assertThat(loop.offer(1.1, 60)).anyMatch(Outcome::refused)
			.allMatch((outcome) -> outcome.latency() < SECOND));
	}

	@Test
	void refusalsEndWithinASecondOfTheOverload() {
		onWarmLoops(2000, (loop) -> {
			loop.offer(3, 5);
			assertThat(loop.isShedding()).isTrue();
			loop.offer(0.8, 1);
			assertThat(loop.offer(0.8, 20)).noneMatch(Outcome::refused);
			assertThat(loop.isShedding()).isFalse();
		});
	}

	@Test
	void anotherLoopsRecoveryLetsRequestsWaitLongerUntilRefusalsHaveUsedThatUp() {
		onWarmLoops(2000, (loop) -> {
			loop.offer(3, 5);
			loop.otherLoopRecovered();
			assertThat(loop.offer(3, 1)).anyMatch((outcome) -> !outcome.refused() && outcome.latency() > 100_000)
				.allMatch((outcome) -> outcome.latency() < 300_000);
			assertThat(loop.offer(3, 5)).allMatch((outcome) -> outcome.latency() < 100_000);
		});
	}

	private static void onWarmLoops(long cost, Consumer<SimulatedLoop> test) {
		for (int seed = 0; seed < SEEDS; seed++) {
			SimulatedLoop loop = new SimulatedLoop(cost, seed);
			loop.offer(0.8, 10);
			test.accept(loop);
		}
	}

}
