package io.eventloops.loop;

import java.util.concurrent.TimeUnit;

import io.eventloops.loop.internal.Durations;
import io.netty.channel.EventLoop;
import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;

/**
 * Logs a group's shedding once when its first loop starts, and once when all have been
 * calm for a while. A load that hovers around capacity is then one overload.
 */
final class SheddingLog {

	private static final InternalLogger logger = InternalLoggerFactory.getInstance(LoadShedding.class);

	private static final long CALM = TimeUnit.SECONDS.toNanos(5);

	private final GroupSettings settings;

	/** Each start counts until the calm time after its stop has passed. */
	private int starts;

	private long startedAt;

	private long stoppedAt;

	private long refused;

	SheddingLog(GroupSettings settings) {
		this.settings = settings;
	}

	synchronized void started(EventLoop loop) {
		if (this.starts++ == 0) {
			this.startedAt = LoopCounters.now();
			this.refused = 0;
			logger.warn(
					"Event loop group '{}' is shedding load: requests come faster than {} can serve them, "
							+ "and those that have waited over {} are refused.",
					this.settings.name(), loop, Durations.format(this.settings.shedding().target()));
		}
	}

	synchronized void stopped(EventLoop loop, long refused) {
		this.refused += refused;
		this.stoppedAt = LoopCounters.now();
		loop.schedule(this::calmTimePassed, CALM, TimeUnit.NANOSECONDS);
	}

	private synchronized void calmTimePassed() {
		if (--this.starts == 0) {
			logger.info("Event loop group '{}' has stopped shedding load. It refused {} requests in {} ms.",
					this.settings.name(), this.refused, TimeUnit.NANOSECONDS.toMillis(this.stoppedAt - this.startedAt));
		}
	}

}
