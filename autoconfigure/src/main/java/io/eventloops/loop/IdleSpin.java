package io.eventloops.loop;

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

	private static final int CREDIT = 0;

	private final Counters account = new Counters(1);

	private final long ceiling;

	IdleSpin(long ceiling, int processors) {
		// On one processor the producer cannot run while the loop spins.
		this.ceiling = (processors > 1) ? ceiling : 0;
	}

	/** How long the loop may spin now; 0 if it should sleep at once. */
	long allowance() {
		return (this.account.own(CREDIT) >= this.ceiling) ? this.ceiling : 0;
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

	private void book(long amount) {
		this.account.put(CREDIT, Math.min(this.account.own(CREDIT) + amount, MAX_CREDIT * this.ceiling));
	}

}
