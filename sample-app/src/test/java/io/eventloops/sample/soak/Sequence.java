package io.eventloops.sample.soak;

import java.util.function.Consumer;

/**
 * Checks that one publisher's numbers reach one subscriber as 0, 1, 2 and so on.
 */
final class Sequence {

	private final Consumer<String> faults;

	private volatile long next;

	/** Starts at the given number; a negative one accepts whichever comes first. */
	Sequence(long first, Consumer<String> faults) {
		this.next = first;
		this.faults = faults;
	}

	void accept(long number) {
		long expected = this.next;
		if (expected >= 0 && number != expected) {
			this.faults.accept(((number > expected) ? "lost or reordered" : "repeated or reordered") + " message: got "
					+ number + " instead of " + expected);
		}
		this.next = Math.max(expected, number + 1);
	}

	long next() {
		return this.next;
	}

}
