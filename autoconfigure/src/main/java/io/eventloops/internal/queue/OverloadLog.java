package io.eventloops.internal.queue;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

import io.netty.util.concurrent.Ticker;
import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;

/**
 * Logs a loop's overload once when it starts and once when it ends. It has ended after a
 * calm second, so a queue that hovers around its mark is one overload, not thousands.
 */
final class OverloadLog {

	private static final InternalLogger logger = InternalLoggerFactory.getInstance(OverloadLog.class);

	static final long CALM = TimeUnit.SECONDS.toNanos(1);

	private final String loop;

	private final TaskQueue tasks;

	private final int highWaterMark;

	private final AtomicBoolean overloaded = new AtomicBoolean();

	private volatile boolean reachedMark;

	private volatile long startedAt;

	private long calmSince;

	OverloadLog(String loop, TaskQueue tasks, int highWaterMark) {
		this.loop = loop;
		this.tasks = tasks;
		this.highWaterMark = highWaterMark;
	}

	boolean isOverloaded() {
		return this.overloaded.get();
	}

	/** Called by a producer that found the queue at its mark. */
	void markReached() {
		if (!this.reachedMark) {
			this.reachedMark = true;
		}
		if (!isOverloaded() && this.overloaded.compareAndSet(false, true)) {
			this.startedAt = Ticker.systemTicker().nanoTime();
			logger.warn("{} is overloaded: its pending tasks have reached the high-water mark of {}. "
					+ "Callers that may block now wait for room.", this.loop, this.highWaterMark);
		}
	}

	/** Called by the loop on every turn. */
	boolean hasJustEnded(long now) {
		if (!isOverloaded()) {
			return false;
		}
		if (this.reachedMark || this.tasks.size() >= this.highWaterMark) {
			this.reachedMark = false;
			this.calmSince = now;
		}
		else if (now - this.calmSince >= CALM) {
			logger.info("{} is no longer overloaded, after {} ms. Its peak is {} pending tasks.", this.loop,
					TimeUnit.NANOSECONDS.toMillis(Math.max(0, this.calmSince - this.startedAt)), this.tasks.peak());
			this.overloaded.set(false);
			return true;
		}
		return false;
	}

}
