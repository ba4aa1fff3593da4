package io.eventloops.watchdog;

import java.time.Duration;
import java.time.Instant;

/**
 * The time for which one line of code, on one route, has held the loops of one group.
 *
 * @param group the group, or the pool of unmanaged loops
 * @param unmanaged whether it is such a pool
 * @param culprit a typical sample of that code
 * @param total the estimated time: the last 30 to 60 seconds in full, and older time
 * halved every 30 seconds
 * @param longest the most time that it took within one task or event
 * @param lastSeenAt when it was last sampled
 */
public record Hold(String group, boolean unmanaged, Culprit culprit, Duration total, Duration longest,
		Instant lastSeenAt) {
}
