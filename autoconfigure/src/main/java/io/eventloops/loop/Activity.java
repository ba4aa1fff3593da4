package io.eventloops.loop;

import io.netty.util.concurrent.Ticker;

/**
 * What a loop has done so far. The loop writes it without a fence, and any thread reads
 * it without disturbing the loop.
 */
final class Activity {

	private static final int TASKS = 0;

	private static final int EVENTS = 1;

	private static final int POLLS = 2;

	/**
	 * Bit 0 says whether the loop is busy. The rest is the busy time so far, less the
	 * start of the current spell if it is: one word, so that a reader needs no lock.
	 */
	private static final int BUSY = 3;

	private final Counters counters = new Counters(4);

	/** The clock of all loops, which is also that of Netty's timers. */
	static long now() {
		return Ticker.systemTicker().nanoTime();
	}

	void taskCompleted() {
		this.counters.increment(TASKS);
	}

	void eventHandled() {
		this.counters.increment(EVENTS);
	}

	void polling() {
		this.counters.increment(POLLS);
	}

	void busyFrom(long now) {
		long word = this.counters.own(BUSY);
		if ((word & 1) == 0) {
			this.counters.put(BUSY, (word - (now << 1)) | 1);
		}
	}

	void idleFrom(long now) {
		long word = this.counters.own(BUSY);
		if ((word & 1) != 0) {
			this.counters.put(BUSY, (word & ~1L) + (now << 1));
		}
	}

	boolean isBusy() {
		return (this.counters.get(BUSY) & 1) != 0;
	}

	long busyNanos() {
		long word = this.counters.get(BUSY);
		return (word >> 1) + (((word & 1) != 0) ? now() : 0);
	}

	long tasks() {
		return this.counters.get(TASKS);
	}

	long events() {
		return this.counters.get(EVENTS);
	}

	long polls() {
		return this.counters.get(POLLS);
	}

}
