package io.eventloops.actuate;

import io.eventloops.watchdog.StallSite;

/**
 * One row of the endpoint's table of past stalls.
 *
 * @param frame the first application frame, which the stalls share
 * @param count how many there were
 * @param totalMillis how long they lasted together
 * @param longestMillis how long the longest lasted
 * @param last the latest of them
 */
public record StallSiteDescriptor(String frame, long count, double totalMillis, double longestMillis,
		StallDescriptor last) {

	static StallSiteDescriptor of(StallSite site) {
		return new StallSiteDescriptor(site.last().frame(), site.count(), LoopDescriptor.millis(site.total()),
				LoopDescriptor.millis(site.longest()), StallDescriptor.of(site.last()));
	}

}
