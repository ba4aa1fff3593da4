package io.eventloops.watchdog;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class LookScheduleTests {

	private static final long MILLIS = 1_000_000;

	private final LookSchedule schedule = new LookSchedule(1600 * MILLIS, 4 * MILLIS, 0);

	@Test
	void closeLooksEndSoonAfterOneBusyMoment() {
		assertThat(this.schedule.interval(0, false)).isEqualTo(100 * MILLIS);
		this.schedule.loopWasBusy(0);
		assertThat(this.schedule.interval(100 * MILLIS, false)).isEqualTo(2 * MILLIS);
		assertThat(this.schedule.interval(500 * MILLIS, false)).isEqualTo(100 * MILLIS);
	}

	@Test
	void closeLooksBridgeTheGapsOfWorkThatRecurs() {
		this.schedule.loopWasBusy(0);
		this.schedule.loopWasBusy(3000 * MILLIS);
		assertThat(this.schedule.interval(7000 * MILLIS, false)).isEqualTo(2 * MILLIS);
		assertThat(this.schedule.interval(10_000 * MILLIS, false)).isEqualTo(100 * MILLIS);
	}

	@Test
	void steadyWorkWithoutHoldsGetsHalfTheLooksUntilOneIsFound() {
		for (int millis = 0; millis <= 2000; millis += 100) {
			this.schedule.loopWasBusy(millis * MILLIS);
		}
		assertThat(this.schedule.interval(2000 * MILLIS, true)).isEqualTo(4 * MILLIS);
		this.schedule.holdWasFound(2000 * MILLIS);
		assertThat(this.schedule.interval(2000 * MILLIS, true)).isEqualTo(2 * MILLIS);
	}

}
