package io.eventloops.loop;

import io.eventloops.internal.PaddedFields;

/**
 * Decides whether a loop should spin for its next task before it sleeps, by keeping an
 * account of processor time. A spin costs as long as it lasts, and one that catches a
 * task earns the sleep and wake-up that it saved. A loop spins only while it is in
 * credit, so spinning that does not pay stops by itself, whatever the reason.
 */
final class IdleSpin {

	/** A sleep and a wake-up are taken to cost this share of the ceiling. */
	private static final int SAVING_DIVISOR = 3;

	/** Short sleeps that pay for one more try. This bounds what futile tries cost. */
	private static final int SLEEPS_PER_TRY = 256;

	/** A sleep of up to this many ceilings is short: it includes both sides' wake-ups. */
	private static final int SHORT_SLEEP = 4;

	private static final int MAX_CREDIT = 8;

	/** Pauses within a burst grow from the first share of the ceiling to the second. */
	private static final int FIRST_PAUSE_DIVISOR = 100;

	private static final int LONGEST_PAUSE_DIVISOR = 5;

	private final Account account = new Account() {
		@SuppressWarnings("UnusedVariable")
		long z0, z1, z2, z3, z4, z5, z6, z7, z8, z9, z10, z11, z12, z13, z14, z15;

	};

	private final long ceiling;

	IdleSpin(long ceiling, int processors) {
		// On one processor the producer cannot run while the loop spins.
		this.ceiling = (processors > 1) ? ceiling : 0;
	}

	/** How long the loop may spin now; 0 if it should sleep at once. */
	long allowance() {
		return (this.account.credit >= this.ceiling) ? this.ceiling : 0;
	}

	void spun(long nanos, boolean caughtTask) {
		// A spin that lost its processor counts as no worse than one that ran out.
		book((caughtTask ? this.ceiling / SAVING_DIVISOR : 0) - Math.min(nanos, this.ceiling));
	}

	void wokenAfter(long nanos) {
		if (nanos <= SHORT_SLEEP * this.ceiling) {
			book(Math.max(1, this.ceiling / SLEEPS_PER_TRY));
		}
	}

	/** How long to wait for more of a burst: 0 at first, and then longer each time. */
	long nextPause() {
		long pause = this.account.pause;
		this.account.pause = Math.min(2 * pause + this.ceiling / FIRST_PAUSE_DIVISOR,
				this.ceiling / LONGEST_PAUSE_DIVISOR);
		return pause;
	}

	void resetPause() {
		this.account.pause = 0;
	}

	private void book(long amount) {
		this.account.credit = Math.min(this.account.credit + amount, MAX_CREDIT * this.ceiling);
	}

	private static class Account extends PaddedFields {

		long credit;

		long pause;

	}

}
