package io.eventloops.loop;

import org.jspecify.annotations.Nullable;

/**
 * Decides which of one loop's requests are refused. It has no clock of its own, and only
 * the loop's thread calls it. An {@code idle} argument is the loop's idle time so far.
 */
final class SheddingRule {

	private final long target;

	private final OverloadDetector detector;

	private volatile @Nullable ExcessLoad overload;

	private long lookedAt = Long.MIN_VALUE;

	private int admittedSinceLook;

	SheddingRule(long target) {
		this.target = target;
		this.detector = new OverloadDetector(target);
	}

	/**
	 * Judges one request. It was in its socket when the loop looked, so it has waited at
	 * least since then. If handlers leave their work to later tasks, that time says
	 * little, but it will wait for the work of those that were admitted before it.
	 */
	boolean refuses(long now, long lookedAt, long idle) {
		if (lookedAt != this.lookedAt) {
			this.lookedAt = lookedAt;
			this.admittedSinceLook = 0;
			this.detector.batchStarted(lookedAt, idle);
		}
		this.detector.requestRead();
		ExcessLoad load = this.overload;
		if (load == null && this.detector.isOverloaded(now)) {
			load = new ExcessLoad(now, idle);
			this.overload = load;
		}
		boolean refused = false;
		if (load != null) {
			double wait = Math.max((double) (now - lookedAt), this.admittedSinceLook * load.cost());
			refused = wait > (double) this.target + load.extraWait();
			load.count(refused);
		}
		this.admittedSinceLook += refused ? 0 : 1;
		return refused;
	}

	/** Any thread may ask. */
	boolean isActive() {
		return this.overload != null;
	}

	/** Called when the overload of another loop of the group has ended. */
	void otherLoopRecovered() {
		ExcessLoad load = this.overload;
		if (load != null) {
			load.otherLoopRecovered();
		}
	}

	/** To be called every {@link ExcessLoad#INTERVAL} while the rule is active. */
	void update(long now, long idle) {
		ExcessLoad load = this.overload;
		if (load != null && load.update(now, idle)) {
			this.overload = null;
			this.detector.caughtUp(now);
		}
	}

}
