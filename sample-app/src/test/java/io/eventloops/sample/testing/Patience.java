package io.eventloops.sample.testing;

import java.time.Duration;

import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * Waits long enough for a loaded machine, and no longer than needed on a quiet one.
 */
public final class Patience {

	private Patience() {
	}

	public static ConditionFactory patiently() {
		return Awaitility.await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(50));
	}

}
