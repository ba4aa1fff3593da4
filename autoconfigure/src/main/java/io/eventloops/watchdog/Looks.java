package io.eventloops.watchdog;

import java.util.Collection;
import java.util.concurrent.TimeUnit;

import io.eventloops.internal.RepeatedWarning;

/**
 * What the watchdog's thread does each time that it wakes.
 */
final class Looks {

	private static final long HOUSEKEEPING_INTERVAL = TimeUnit.SECONDS.toNanos(2);

	private final LoopWatch[] watches;

	private final UnmanagedLoops unmanaged;

	private final Findings findings;

	private final LookSchedule schedule;

	private final LookClock clock;

	private final RepeatedWarning listenerFailed = new RepeatedWarning(Watchdog.class);

	private long planned;

	private long regularAt;

	private long housekeepingAt;

	private long fadedAt;

	Looks(Collection<LoopWatch> watches, UnmanagedLoops unmanaged, Findings findings, LookSchedule schedule) {
		long now = System.nanoTime();
		this.watches = watches.toArray(LoopWatch[]::new);
		this.unmanaged = unmanaged;
		this.findings = findings;
		this.schedule = schedule;
		this.clock = new LookClock(schedule.regularInterval, now);
		this.regularAt = now;
		this.housekeepingAt = now;
		this.fadedAt = now;
	}

	/** The nanoseconds until the next look is due. */
	long delay() {
		return this.clock.now() + this.planned - System.nanoTime();
	}

	/** Returns whether it was a regular look, which does everything. */
	boolean look() {
		long now = System.nanoTime();
		this.clock.advance(now, this.planned);
		// This stands if the look fails.
		this.planned = this.schedule.regularInterval;
		long next = Long.MAX_VALUE;
		boolean atWork = false;
		for (LoopWatch watch : this.watches) {
			next = Math.min(next, watch.look(this.clock));
			atWork |= watch.wasAtWork();
		}
		next = Math.min(next, this.unmanaged.look(this.clock));
		boolean regular = now - this.regularAt >= this.schedule.regularInterval;
		if (regular) {
			regularLook(now);
			this.regularAt = now;
		}
		this.planned = Math.min(next, this.schedule.interval(now, atWork));
		return regular;
	}

	private void regularLook(long now) {
		for (LoopWatch watch : this.watches) {
			watch.sampleLag(this.listenerFailed);
			if (watch.newBusyNanos() >= this.findings.holdThreshold()) {
				this.schedule.loopWasBusy(now);
			}
		}
		if (this.findings.holds().takeChanged()) {
			this.schedule.holdWasFound(now);
		}
		if (now - this.housekeepingAt >= HOUSEKEEPING_INTERVAL) {
			long elapsed = now - this.housekeepingAt;
			this.housekeepingAt = now;
			for (LoopWatch watch : this.watches) {
				watch.connections().publish(elapsed);
			}
			this.findings.holds().logNewTop(this.findings.log());
			if (now - this.fadedAt >= HoldTable.FADE_INTERVAL) {
				this.fadedAt = now;
				this.findings.holds().fade();
			}
		}
	}

}
