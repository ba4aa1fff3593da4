package io.eventloops.loop;

import java.util.stream.Stream;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class IdleSpinTests {

	private static final long CEILING = 20_000;

	private final IdleSpin spin = new IdleSpin(CEILING, 2);

	@Test
	void pausesInABurstGrowToAFifthOfTheCeilingAndAreOffWithTheSpin() {
		IdleSpin spin = new IdleSpin(20_000, 2);
		assertThat(Stream.generate(spin::nextPause).limit(7)).containsExactly(0L, 200L, 600L, 1400L, 3000L, 4000L,
				4000L);
		spin.resetPause();
		assertThat(spin.nextPause()).isZero();
		assertThat(Stream.generate(new IdleSpin(20_000, 1)::nextPause).limit(3)).containsOnly(0L);
	}

	@Test
	void aLoopWithLongSleepsNeverSpins() {
		assertThat(timeSpun(this.spin, 50 * CEILING)).isZero();
	}

	@Test
	void tasksThatComeQuicklyAreAllCaughtOnceSpinningHasStarted() {
		long gap = CEILING / 20;
		assertThat(timeSpun(this.spin, gap)).isGreaterThan(99_000 * gap);
		assertThat(this.spin.allowance()).isEqualTo(CEILING);
	}

	@Test
	void spinsThatAlwaysMissCostUnderAHundredthOfAFixedSpin() {
		assertThat(timeSpun(this.spin, 2 * CEILING)).isPositive().isLessThan(100_000 * CEILING / 100);
	}

	@Test
	void spinsThatCatchATaskButCostMoreThanASleepStopToo() {
		assertThat(timeSpun(this.spin, CEILING - 1)).isLessThan(100_000 * CEILING / 100);
	}

	@Test
	void aLongRunOfLuckPaysForOnlyAFewMisses() {
		timeSpun(this.spin, CEILING / 20);
		assertThat(timeSpun(this.spin, 50 * CEILING)).isBetween(CEILING, 10 * CEILING);
	}

	@Test
	void oneSpinThatLostItsProcessorDoesNotEndSpinning() {
		timeSpun(this.spin, CEILING / 20);
		this.spin.spun(1000 * CEILING, true);
		assertThat(this.spin.allowance()).isEqualTo(CEILING);
	}

	@Test
	void thereIsNoSpinOnOneProcessorOrWithACeilingOfZero() {
		assertThat(timeSpun(new IdleSpin(CEILING, 1), 1)).isZero();
		assertThat(timeSpun(new IdleSpin(0, 2), 1)).isZero();
	}

	/** Plays 100,000 tasks that each come a gap after the loop went idle. */
	private static long timeSpun(IdleSpin spin, long gap) {
		long total = 0;
		for (int i = 0; i < 100_000; i++) {
			long allowance = spin.allowance();
			boolean caught = gap <= allowance;
			if (allowance > 0) {
				total += Math.min(gap, allowance);
				spin.spun(Math.min(gap, allowance), caught);
			}
			if (!caught) {
				spin.wokenAfter(gap);
			}
		}
		return total;
	}

}
