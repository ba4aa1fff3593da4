package io.eventloops.loop;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

import io.eventloops.internal.transport.TrackedHandle;
import io.netty.channel.EventLoop;

/**
 * Runs the shedding rule on one loop, and counts and reports what it does. It costs a
 * loop nothing until a server asks.
 */
final class Shedder {

	private final EventLoop loop;

	private final LoopCounters counters;

	private final SheddingLog log;

	private final AtomicLong recoveries;

	private final boolean enabled;

	private final SheddingRule rule;

	private final AtomicLong refused = new AtomicLong();

	private long refusedBeforeStart;

	private long recoveriesSeen;

	private long batchStart;

	private long lastEvent = -1;

	Shedder(EventLoop loop, LoopCounters counters, GroupConfiguration group) {
		GroupSettings.Shedding settings = group.settings().shedding();
		this.loop = loop;
		this.counters = counters;
		this.log = group.sheddingLog();
		this.recoveries = group.recoveries();
		this.enabled = settings.enabled();
		this.rule = new SheddingRule(settings.target().toNanos());
	}

	boolean shouldRefuse(long lookedAt) {
		if (!this.enabled) {
			return false;
		}
		boolean wasActive = this.rule.isActive();
		long now = LoopCounters.now();
		boolean refuse = this.rule.refuses(now, batchStart(lookedAt, now), now - this.counters.busyNanos());
		if (!wasActive && this.rule.isActive()) {
			this.refusedBeforeStart = this.refused.get();
			this.recoveriesSeen = this.recoveries.get();
			this.log.started(this.loop);
			updateLater();
		}
		if (refuse) {
			this.refused.incrementAndGet();
		}
		return refuse;
	}

	/**
	 * A batch starts with each look. But Netty's io_uring handler goes back to the kernel
	 * up to 128 times within one, which shows only when a connection comes round again.
	 */
	private long batchStart(long lookedAt, long now) {
		this.batchStart = Math.max(this.batchStart, lookedAt);
		TrackedHandle connection = this.counters.currentHandle();
		if (connection != null && this.counters.events() != this.lastEvent) {
			this.lastEvent = this.counters.events();
			if (connection.lastBatch() == this.batchStart) {
				this.batchStart = now;
			}
			connection.lastBatch(this.batchStart);
		}
		return this.batchStart;
	}

	/** A timer, so that shedding also ends when requests stop coming. */
	private void updateLater() {
		this.loop.schedule(this::update, ExcessLoad.INTERVAL, TimeUnit.NANOSECONDS);
	}

	private void update() {
		long now = LoopCounters.now();
		this.rule.update(now, now - this.counters.busyNanos());
		long recoveries = this.recoveries.get();
		if (recoveries != this.recoveriesSeen) {
			this.recoveriesSeen = recoveries;
			this.rule.otherLoopRecovered();
		}
		if (this.rule.isActive()) {
			updateLater();
		}
		else {
			this.recoveries.incrementAndGet();
			this.log.stopped(this.loop, this.refused.get() - this.refusedBeforeStart);
		}
	}

	LoopSnapshot.Shedding snapshot() {
		return new LoopSnapshot.Shedding(this.rule.isActive(), this.refused.get());
	}

}
