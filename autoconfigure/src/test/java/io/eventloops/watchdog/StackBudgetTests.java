package io.eventloops.watchdog;

import java.util.Random;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

class StackBudgetTests {

	private static final int SECONDS = 200;

	@ParameterizedTest
	@ValueSource(ints = { 2, 8, 20, 800, 10_000 })
	void theRateIsBoundedAndTheWeightsMakeUpForWhatIsLeftOut(int requestsPerSecond) {
		StackBudget budget = new StackBudget(new Random(requestsPerSecond), 0);
		int requests = requestsPerSecond * SECONDS;
		int stacks = 0;
		// Two culprits take turns, which a fixed stride would not treat alike.
		double[] weights = new double[2];
		for (int i = 0; i < requests; i++) {
			double weight = budget.request(1, i * 1_000_000_000L / requestsPerSecond);
			if (weight > 0) {
				budget.stackTaken(0);
				stacks++;
				weights[i % 2] += weight;
			}
		}
		assertThat(stacks).isLessThanOrEqualTo(StackBudget.STACKS_PER_SECOND * SECONDS + 4 * StackBudget.BURST);
		assertThat(weights[0]).isCloseTo(requests / 2.0, withinPercentage(10));
		assertThat(weights[1]).isCloseTo(requests / 2.0, withinPercentage(10));
	}

	@Test
	void slowStacksTakeUnderHalfAPercentOfTheTime() {
		StackBudget budget = new StackBudget(new Random(1), 0);
		long cost = 5_000_000;
		long stopped = 0;
		for (long now = 0; now < SECONDS * 1_000_000_000L; now += cost) {
			if (budget.request(1, now) > 0) {
				budget.stackTaken(cost);
				stopped += cost;
			}
		}
		assertThat(stopped).isBetween(10 * cost, SECONDS * 5_000_000L);
	}

}
