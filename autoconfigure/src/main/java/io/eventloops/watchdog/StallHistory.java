package io.eventloops.watchdog;

import java.util.List;

/**
 * Keeps past stalls by their frame.
 */
final class StallHistory {

	static final int MAX_SITES = 64;

	private final BoundedTable<String, StallSite> sites = new BoundedTable<>(MAX_SITES,
			(site) -> site.total().toNanos());

	synchronized void add(Stall stall) {
		StallSite site = this.sites.get(stall.frame());
		this.sites.put(stall.frame(), (site != null) ? site.with(stall) : StallSite.of(stall));
	}

	synchronized List<StallSite> sites() {
		return this.sites.longestFirst().toList();
	}

}
