package io.eventloops.sample.soak;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Tells a heap that keeps growing from one that has warmed up or had a busy moment.
 */
final class HeapTrend {

	static final long TOLERANCE = 2 << 20;

	private final List<Long> liveBytes = new ArrayList<>();

	void add(long bytes) {
		this.liveBytes.add(bytes);
	}

	/** The lowest reading of the last third, less the lowest of the middle third. */
	long growth() {
		int size = this.liveBytes.size();
		return Collections.min(this.liveBytes.subList(size * 2 / 3, size))
				- Collections.min(this.liveBytes.subList(size / 3, size * 2 / 3));
	}

	boolean keepsGrowing() {
		return growth() > TOLERANCE;
	}

}
