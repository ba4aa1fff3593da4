package io.eventloops.watchdog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/**
 * The unmanaged loops that have been found, by pool. Any thread may use it.
 */
final class UnmanagedPools {

	/** Pools are meter tags. Any more than these are one pool, {@code other}. */
	static final int MAX_POOLS = 64;

	private final Map<String, UnmanagedPool> pools = new ConcurrentSkipListMap<>();

	private final List<Consumer<UnmanagedPool>> listeners = new ArrayList<>();

	private final LoopFinder finder;

	private final UnmanagedWatch.Shared shared;

	UnmanagedPools(LoopFinder finder, UnmanagedWatch.Shared shared) {
		this.finder = finder;
		this.shared = shared;
	}

	/** A live view, by name. */
	Collection<UnmanagedPool> all() {
		return this.pools.values();
	}

	synchronized void addListener(Consumer<UnmanagedPool> listener) {
		this.listeners.add(listener);
		all().forEach(listener);
	}

	synchronized void listNewThreads(long now) {
		this.finder.listNewThreads(now);
	}

	synchronized void examineNewThreads(long now, boolean evenYoung) {
		for (Thread loop : this.finder.examine(now, evenYoung)) {
			UnmanagedPool pool = poolOf(loop);
			pool.watches.add(new UnmanagedWatch(loop, pool.group, this.shared));
		}
	}

	private UnmanagedPool poolOf(Thread loop) {
		String own = PoolNames.poolOf(loop.getName());
		String name = (this.pools.size() < MAX_POOLS || this.pools.containsKey(own)) ? own : "other";
		UnmanagedPool pool = this.pools.get(name);
		if (pool == null) {
			pool = new UnmanagedPool(name);
			this.pools.put(name, pool);
			for (Consumer<UnmanagedPool> listener : this.listeners) {
				listener.accept(pool);
			}
		}
		return pool;
	}

}
