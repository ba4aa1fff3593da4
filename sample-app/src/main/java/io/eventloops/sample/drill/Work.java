package io.eventloops.sample.drill;

import java.time.Duration;

/**
 * Stands in for work that keeps a processor busy.
 */
final class Work {

	private Work() {
	}

	static void compute(Duration time) {
		long start = System.nanoTime();
		while (System.nanoTime() - start < time.toNanos()) {
			Thread.onSpinWait();
		}
	}

}
