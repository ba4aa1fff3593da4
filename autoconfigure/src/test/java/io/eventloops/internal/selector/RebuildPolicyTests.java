package io.eventloops.internal.selector;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class RebuildPolicyTests {

	@Test
	void onlyEarlyReturnsInARowCount() {
		RebuildPolicy policy = new RebuildPolicy(3);
		returnEarly(policy, 2);
		policy.returnedWithCause();
		returnEarly(policy, 2);
		policy.timedOut();
		returnEarly(policy, 2);
		assertThat(policy.isRebuildWanted()).isFalse();
		returnEarly(policy, 1);
		assertThat(policy.isRebuildWanted()).isTrue();
	}

	@Test
	void withoutRebuildsABrokenSelectorStaysSlowedUntilItSleepsAgain() {
		RebuildPolicy policy = new RebuildPolicy(0);
		assertThat(returnEarly(policy, 2000)).isTrue();
		policy.returnedWithCause();
		assertThat(returnEarly(policy, 2)).isTrue();
		policy.timedOut();
		assertThat(returnEarly(policy, 2)).isFalse();
		assertThat(policy.isRebuildWanted()).isFalse();
	}

	@Test
	void steadyTrafficDoesNotHideASpin() {
		RebuildPolicy policy = new RebuildPolicy(512);
		for (int event = 0; event < 20; event++) {
			returnEarly(policy, 100);
			policy.returnedWithCause();
		}
		assertThat(returnEarly(policy, 2)).isTrue();
	}

	@Test
	void theEarlyReturnsOfLateWakeUpsNeverSlowAHealthySelector() {
		RebuildPolicy policy = new RebuildPolicy(512);
		for (int wakeup = 0; wakeup < 10_000; wakeup++) {
			assertThat(returnEarly(policy, 2)).isFalse();
			policy.returnedWithCause();
		}
	}

	@Test
	void rebuildsThatDoNotHelpGrowRarerUpToTenSeconds() {
		RebuildPolicy policy = new RebuildPolicy(3);
		List<Long> gaps = new ArrayList<>();
		long last = 0;
		for (long millis = 0; gaps.size() < 13; millis++) {
			if (policy.tryStartRebuild(Duration.ofMillis(millis).toNanos())) {
				gaps.add(millis - last);
				last = millis;
			}
		}
		assertThat(gaps).startsWith(0L, 10L, 20L, 40L).endsWith(5120L, 10_000L, 10_000L);
	}

	private static boolean returnEarly(RebuildPolicy policy, int times) {
		boolean pause = false;
		for (int i = 0; i < times; i++) {
			pause = policy.returnedEarly();
		}
		return pause;
	}

}
