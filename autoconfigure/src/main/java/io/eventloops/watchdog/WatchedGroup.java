package io.eventloops.watchdog;

import java.util.concurrent.atomic.AtomicLong;

/**
 * A group or a pool of unmanaged loops, with its totals.
 */
final class WatchedGroup {

	final String name;

	final boolean unmanaged;

	final AtomicLong heldNanos = new AtomicLong();

	final AtomicLong stalls = new AtomicLong();

	WatchedGroup(String name, boolean unmanaged) {
		this.name = name;
		this.unmanaged = unmanaged;
	}

	/** The name for the log. */
	String describe(String loopOrGroup) {
		return this.unmanaged ? loopOrGroup + " (unmanaged)" : loopOrGroup;
	}

}
