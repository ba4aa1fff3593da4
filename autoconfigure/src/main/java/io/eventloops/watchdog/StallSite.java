package io.eventloops.watchdog;

import java.time.Duration;

/**
 * The past stalls that share their first application frame.
 *
 * @param last the latest of them
 * @param count how many there were
 * @param total how long they lasted together
 * @param longest how long the longest lasted
 */
public record StallSite(Stall last, long count, Duration total, Duration longest) {

	static StallSite of(Stall stall) {
		return new StallSite(stall, 1, stall.duration(), stall.duration());
	}

	StallSite with(Stall stall) {
		Duration duration = stall.duration();
		return new StallSite(stall, this.count + 1, this.total.plus(duration),
				(duration.compareTo(this.longest) > 0) ? duration : this.longest);
	}

}
