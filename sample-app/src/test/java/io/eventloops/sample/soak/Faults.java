package io.eventloops.sample.soak;

import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What the soak has found. The first few are printed as they happen.
 */
final class Faults {

	private static final int PRINTED = 20;

	private final AtomicLong count = new AtomicLong();

	void add(String fault) {
		if (this.count.incrementAndGet() <= PRINTED) {
			System.out.println("FAULT " + fault);
		}
	}

	void expect(String expected, String actual) {
		if (!expected.equals(actual)) {
			add("got '" + actual + "' instead of '" + expected + "'");
		}
	}

	/** Starts a thread whose failure is a fault. */
	Thread watch(String name, Callable<?> work) {
		Thread thread = new Thread(() -> {
			try {
				work.call();
			}
			catch (Exception | AssertionError ex) {
				add(name + " failed: " + ex);
			}
		}, name);
		thread.setDaemon(true);
		thread.start();
		return thread;
	}

	long count() {
		return this.count.get();
	}

}
