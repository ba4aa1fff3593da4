package io.eventloops.benchmark;

import java.util.concurrent.CountDownLatch;

/**
 * Waits that nothing interrupts in a benchmark.
 */
final class Blocking {

	private Blocking() {
	}

	static void await(CountDownLatch latch) {
		try {
			latch.await();
		}
		catch (InterruptedException ex) {
			throw new IllegalStateException(ex);
		}
	}

	static void join(Thread thread) {
		try {
			thread.join();
		}
		catch (InterruptedException ex) {
			throw new IllegalStateException(ex);
		}
	}

}
