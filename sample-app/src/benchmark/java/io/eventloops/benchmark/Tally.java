package io.eventloops.benchmark;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The smallest task: it counts its runs, on a cache line of its own. One thread at a time
 * may run it.
 */
final class Tally implements Runnable {

	private static final int MIDDLE = 16;

	private final AtomicLongArray padded = new AtomicLongArray(2 * MIDDLE);

	@Override
	public void run() {
		add(1);
	}

	void add(long amount) {
		this.padded.setOpaque(MIDDLE, this.padded.getOpaque(MIDDLE) + amount);
	}

	long count() {
		return this.padded.get(MIDDLE);
	}

	void spinUntil(long count) {
		while (count() < count) {
			Thread.onSpinWait();
		}
	}

}
