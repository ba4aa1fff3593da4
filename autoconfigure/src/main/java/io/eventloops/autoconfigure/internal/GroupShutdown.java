package io.eventloops.autoconfigure.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.watchdog.Watchdog;

/**
 * Closes a context's groups, except for those that other contexts still use, and stops
 * the watchdog after the last.
 */
final class GroupShutdown {

	private final List<ManagedEventLoopGroup> open;

	private final Watchdog watchdog;

	private final Map<Object, ManagedEventLoopGroup> postponed = new HashMap<>();

	private boolean begun;

	GroupShutdown(Collection<ManagedEventLoopGroup> groups, Watchdog watchdog) {
		this.open = new ArrayList<>(groups);
		this.watchdog = watchdog;
	}

	synchronized Runnable postpone(ManagedEventLoopGroup group) {
		Object user = new Object();
		this.postponed.put(user, group);
		return () -> closeUnusedAfter(() -> this.postponed.remove(user));
	}

	void begin() {
		closeUnusedAfter(() -> this.begun = true);
	}

	private void closeUnusedAfter(Runnable change) {
		List<ManagedEventLoopGroup> unused;
		boolean last;
		synchronized (this) {
			change.run();
			unused = this.open.stream().filter((group) -> this.begun && !this.postponed.containsValue(group)).toList();
			this.open.removeAll(unused);
			last = this.begun && this.open.isEmpty();
		}
		// All at once, so that quiet periods and timeouts do not add up.
		unused.forEach(ManagedEventLoopGroup::shutdownGracefully);
		unused.forEach(ManagedEventLoopGroup::close);
		if (last) {
			this.watchdog.close();
		}
	}

}
