package io.eventloops.watchdog;

import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;

/**
 * Bounds the rate of stacks, since each stops the JVM. Beyond a burst it chooses a share
 * of the requests, and gives each a weight that stands for those left out.
 */
final class StackBudget {

	static final int STACKS_PER_SECOND = 10;

	static final int BURST = 20;

	/** A stack that takes longer than this counts as several. */
	private static final double USUAL_COST = (double) TimeUnit.MICROSECONDS.toNanos(300);

	private static final double MAX_COUNT = 40;

	private static final double NEEDLESS_COUNT = 3;

	/** So many stacks beyond the burst halve the share that is chosen. */
	private static final double HALVING = 4;

	private final RandomGenerator random;

	private double debt;

	private long debtAt;

	private long lastCost;

	/** The sum of all chances. One request is chosen, at random, in each unit of it. */
	private double chances;

	private double nextChoice;

	StackBudget(RandomGenerator random, long now) {
		this.random = random;
		this.debtAt = now;
		this.nextChoice = random.nextDouble();
	}

	/**
	 * Asks for one stack.
	 * @param size how much time it would explain, with 1 for the least
	 * @return its weight, which is at least 1, or 0 if it may not be taken
	 */
	double request(double size, long now) {
		this.debt = Math.max(0, this.debt - (double) (now - this.debtAt) / 1e9 * STACKS_PER_SECOND);
		this.debtAt = now;
		double chance = size * Math.pow(2, Math.min(0, BURST - this.debt) / HALVING);
		if (chance >= 1) {
			return 1;
		}
		this.chances += chance;
		if (this.chances < this.nextChoice) {
			return 0;
		}
		this.nextChoice = Math.floor(this.nextChoice) + 1 + this.random.nextDouble();
		return 1 / chance;
	}

	/** Notes that the last stack showed no hold, so that fewer like it are taken. */
	void stackWasNeedless() {
		this.debt += NEEDLESS_COUNT;
	}

	void stackTaken(long costNanos) {
		// One slow stack alone is more likely the watchdog's wait for a processor.
		long cost = Math.min(costNanos, this.lastCost);
		this.lastCost = costNanos;
		this.debt += Math.min(MAX_COUNT, Math.max(1, (double) cost / USUAL_COST));
	}

}
