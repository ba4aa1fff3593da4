package io.eventloops.loop;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * A few longs that share their cache line with nothing else. A value that one thread
 * writes for every task must not sit beside one that another thread reads for every task.
 */
final class Counters {

	/** 128 bytes: the widest line, or pair of lines fetched together, in use. */
	private static final int PADDING = 16;

	private final AtomicLongArray values;

	Counters(int count) {
		this.values = new AtomicLongArray(PADDING + count + PADDING);
	}

	/** Reads a value that only this thread writes, or of which a stale copy will do. */
	long own(int index) {
		return this.values.getOpaque(PADDING + index);
	}

	/** Writes without ordering anything else. */
	void put(int index, long value) {
		this.values.setOpaque(PADDING + index, value);
	}

	/** Adds one to a value that only this thread writes. */
	void increment(int index) {
		put(index, own(index) + 1);
	}

	long get(int index) {
		return this.values.get(PADDING + index);
	}

	void set(int index, long value) {
		this.values.set(PADDING + index, value);
	}

	void add(int index, long delta) {
		this.values.getAndAdd(PADDING + index, delta);
	}

	boolean compareAndSet(int index, long expected, long value) {
		return this.values.compareAndSet(PADDING + index, expected, value);
	}

}
