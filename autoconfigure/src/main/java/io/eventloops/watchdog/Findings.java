package io.eventloops.watchdog;

/**
 * Where the watchdog puts what it finds.
 *
 * @param holds the held time
 * @param stalls the stalls that have ended
 * @param log the log
 * @param holdThreshold the nanoseconds from which work is a hold; {@link Long#MAX_VALUE}
 * if holds are not recorded
 */
record Findings(HoldTable holds, StallHistory stalls, FindingsLog log, long holdThreshold) {

	Findings(HoldSettings settings) {
		this(new HoldTable(), new StallHistory(), new FindingsLog(),
				settings.enabled() ? settings.threshold().toNanos() : Long.MAX_VALUE);
	}

}
