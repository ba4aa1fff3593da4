package io.eventloops.loop;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.function.LongUnaryOperator;

/**
 * One loop under the shedding rule, on a clock of its own, with callers who arrive at
 * random. Times are in microseconds.
 */
final class SimulatedLoop {

	static final long SECOND = 1_000_000;

	private static final long REFUSAL_TIME = 30;

	private final SheddingRule rule = new SheddingRule(30_000_000);

	private final Queue<Long> arrivals = new ArrayDeque<>();

	private final Random random;

	private final long cost;

	private LongUnaryOperator extraCost = (now) -> 0;

	private boolean worksInLaterTasks;

	private boolean otherLoopRecovered;

	private long offeredUntil;

	private long now;

	private long idle;

	private long nextUpdate;

	SimulatedLoop(long cost, long seed) {
		this.cost = cost;
		this.random = new Random(seed);
	}

	/** Sets what a request costs on top, by the time at which it is served. */
	void extraCost(LongUnaryOperator extraCost) {
		this.extraCost = extraCost;
	}

	void workInLaterTasks() {
		this.worksInLaterTasks = true;
	}

	void stall(long time) {
		this.now += time;
	}

	/** The loop hears of it at its next update. */
	void otherLoopRecovered() {
		this.otherLoopRecovered = true;
	}

	boolean isShedding() {
		return this.rule.isActive();
	}

	/** Offers a share of capacity, and returns what the loop did meanwhile. */
	List<Outcome> offer(double load, double seconds) {
		long end = this.offeredUntil + (long) (seconds * SECOND);
		for (long at = this.offeredUntil + pause(load); at < end; at += pause(load)) {
			this.arrivals.add(at);
		}
		this.offeredUntil = end;
		List<Outcome> outcomes = new ArrayList<>();
		while (this.now < end) {
			turn(end, outcomes);
		}
		return outcomes;
	}

	private long pause(double load) {
		return (long) (this.random.nextExponential() * (double) this.cost / load);
	}

	private void turn(long end, List<Outcome> outcomes) {
		long wakeAt = Math.min(this.arrivals.isEmpty() ? end : this.arrivals.element(), this.nextUpdate);
		this.idle += Math.max(0, wakeAt - this.now);
		this.now = Math.max(this.now, wakeAt);
		long lookedAt = this.now;
		long later = 0;
		while (!this.arrivals.isEmpty() && this.arrivals.element() <= lookedAt) {
			boolean refused = this.rule.refuses(1000 * this.now, 1000 * lookedAt, 1000 * this.idle);
			long work = refused ? 0 : this.cost + this.extraCost.applyAsLong(this.now);
			later += this.worksInLaterTasks ? work : 0;
			this.now += (refused || this.worksInLaterTasks) ? REFUSAL_TIME : work;
			outcomes.add(new Outcome(refused, this.now + later - this.arrivals.remove()));
		}
		this.now += later;
		if (this.now >= this.nextUpdate) {
			this.rule.update(1000 * this.now, 1000 * this.idle);
			if (this.otherLoopRecovered) {
				this.otherLoopRecovered = false;
				this.rule.otherLoopRecovered();
			}
			this.nextUpdate = this.now + ExcessLoad.INTERVAL / 1000;
		}
	}

	record Outcome(boolean refused, long latency) {
	}

}
