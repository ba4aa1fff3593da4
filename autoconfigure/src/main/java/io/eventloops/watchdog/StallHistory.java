package io.eventloops.watchdog;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;
import jdk.jfr.FlightRecorder;

/**
 * Keeps past stalls by their first application frame, and logs the first at each frame.
 * Only {@link #sites()} may be called from outside the watchdog's thread.
 */
final class StallHistory {

	static final int MAX_SITES = 64;

	private static final InternalLogger logger = InternalLoggerFactory.getInstance(Watchdog.class);

	/** In order of last use, so that the site quiet for longest makes room. */
	private final Map<String, StallSite> sites = new LinkedHashMap<>(16, 0.75f, true);

	/** The loop of each stall that has been logged and has not ended, by frame. */
	private final Map<String, String> logged = new HashMap<>();

	private volatile List<StallSite> published = List.of();

	void began(Stall stall) {
		if (this.sites.containsKey(stall.frame()) || this.logged.putIfAbsent(stall.frame(), stall.loop()) != null) {
			return;
		}
		String lock = (stall.lock() == null) ? "" : ", waiting for " + stall.lock();
		String owner = (stall.lockOwner() == null) ? "" : " held by thread '" + stall.lockOwner() + "'";
		logger.warn("{} has been stalled for {} ms in {}. Further stalls there are counted, not logged.{}",
				stall.loop(), stall.duration().toMillis(), oneLine(stall.frame() + lock + owner),
				stall.stack()
					.stream()
					.map((frame) -> System.lineSeparator() + "\tat " + oneLine(frame))
					.collect(Collectors.joining()));
	}

	void ended(Stall stall) {
		this.sites.compute(stall.frame(), (frame, site) -> (site != null) ? site.with(stall) : StallSite.of(stall));
		if (this.sites.size() > MAX_SITES) {
			this.sites.remove(this.sites.keySet().iterator().next());
		}
		this.published = this.sites.values()
			.stream()
			.sorted(Comparator.comparing(StallSite::total).reversed())
			.toList();
		if (this.logged.remove(stall.frame(), stall.loop())) {
			logger.info("{} has recovered after {} ms in {}", stall.loop(), stall.duration().toMillis(),
					oneLine(stall.frame()));
		}
		// Loading the recorder would keep the watchdog from the loops for up to 250 ms.
		if (FlightRecorder.isInitialized()) {
			new StallEvent(stall).commit();
		}
	}

	List<StallSite> sites() {
		return this.published;
	}

	/** Thread and method names are the application's text and may not forge log lines. */
	private static String oneLine(String text) {
		return text.replaceAll("[\\p{Cc}\\u2028\\u2029]", "?");
	}

}
