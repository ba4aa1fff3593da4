package io.eventloops.loop;

import java.util.concurrent.TimeUnit;

/**
 * Tells sustained overload from a backlog that goes away by itself.
 * <p>
 * A loop serves requests in batches: each look at the sockets finds those that came while
 * it served the batch before. So one batch's time, over that of the one before, is the
 * load as a share of capacity. A burst, a stall or a pause makes one long batch and then
 * shorter and shorter ones. Only overload makes long batches that do not shrink.
 */
final class OverloadDetector {

	/**
	 * Classes are loaded and code is interpreted for this long after the first request.
	 */
	static final long COLD_START = TimeUnit.SECONDS.toNanos(5);

	/** A backlog that is cleared within this time is never overload. */
	static final long SUSTAINED = TimeUnit.SECONDS.toNanos(1);

	/** A backlog is going away while each batch takes at most this share of the last. */
	private static final double SHRINKING = 0.9;

	/** A loop that is idle for more than this share of the time has caught up. */
	private static final double IDLE_SHARE = 0.1;

	private static final int GROWING_BATCHES = 3;

	/**
	 * After this time two large batches will do: a steep overload makes each very long.
	 */
	private static final long FAR_BEHIND = TimeUnit.SECONDS.toNanos(2);

	/**
	 * Random arrivals at 80% of capacity often make batches of a few requests, which are
	 * long if the handler is slow. They seldom reach half this size, and almost never all
	 * of it.
	 */
	private static final int BEYOND_CHANCE = 32;

	private final long target;

	private long firstRequestAt;

	private long batchStartedAt;

	private long idleBeforeBatch;

	private int batchSize;

	private int lastBatchSize;

	private long behindSince;

	private long lastLongBatchEndedAt;

	/** How long a batch may take if the backlog is going away. */
	private long shrinkingLimit;

	private int growingBatches;

	private boolean lastBatchGrew;

	OverloadDetector(long target) {
		this.target = target;
	}

	/**
	 * Starts the next batch.
	 * @param lookedAt when the loop looked at its sockets
	 * @param idle how long the loop has been idle so far, from any fixed origin
	 */
	void batchStarted(long lookedAt, long idle) {
		long length = lookedAt - this.batchStartedAt;
		if (this.batchSize == 0) {
			this.firstRequestAt = lookedAt;
			caughtUp(lookedAt);
		}
		else if ((double) (idle - this.idleBeforeBatch) > IDLE_SHARE * (double) length) {
			caughtUp(lookedAt);
		}
		else if (length > this.target) {
			this.lastBatchGrew = grows(length);
			this.growingBatches += this.lastBatchGrew ? 1 : 0;
			this.shrinkingLimit = (long) (SHRINKING * (double) Math.max(this.shrinkingLimit, length));
			this.lastLongBatchEndedAt = lookedAt;
			this.lastBatchSize = this.batchSize;
		}
		else if (lookedAt - this.lastLongBatchEndedAt > this.target) {
			// One short batch proves nothing: io_uring takes two looks to read a socket.
			caughtUp(lookedAt);
		}
		this.batchStartedAt = lookedAt;
		this.idleBeforeBatch = idle;
		this.batchSize = 0;
	}

	void requestRead() {
		this.batchSize++;
	}

	boolean isOverloaded(long now) {
		boolean grows = grows(now - this.batchStartedAt);
		long behind = now - this.behindSince;
		boolean steady = (grows || this.lastBatchGrew) && this.growingBatches + (grows ? 1 : 0) >= GROWING_BATCHES;
		boolean steep = grows && this.lastBatchGrew && this.lastBatchSize >= BEYOND_CHANCE && behind >= FAR_BEHIND;
		return (steady || steep) && behind >= SUSTAINED && Math.max(this.batchSize, this.lastBatchSize) >= BEYOND_CHANCE
				&& now - this.firstRequestAt >= COLD_START;
	}

	/** Forgets the backlog so far. */
	void caughtUp(long now) {
		this.behindSince = now;
		this.lastLongBatchEndedAt = now;
		this.shrinkingLimit = 0;
		this.growingBatches = 0;
		this.lastBatchGrew = false;
		this.lastBatchSize = 0;
	}

	private boolean grows(long length) {
		return length > Math.max(this.target, this.shrinkingLimit) && this.batchSize >= BEYOND_CHANCE / 2;
	}

}
