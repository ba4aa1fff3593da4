package io.eventloops.watchdog;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

import org.jspecify.annotations.Nullable;

/**
 * The Netty loops that are in none of a watchdog's groups and whose threads are named
 * alike. It is a live view, and keeps its totals when its loops end.
 */
public final class UnmanagedPool {

	final WatchedGroup group;

	final Collection<UnmanagedWatch> watches = ConcurrentHashMap.newKeySet();

	UnmanagedPool(String name) {
		this.group = new WatchedGroup(name, true);
	}

	/**
	 * Returns the name of the threads without its closing numbers.
	 * @return such as {@code redisson-netty}
	 */
	public String name() {
		return this.group.name;
	}

	/**
	 * Returns the library that names its threads so.
	 * @return its name, or {@code null} if the name does not tell
	 */
	public @Nullable String library() {
		return PoolNames.libraryOf(name());
	}

	/**
	 * Returns the loops that are running.
	 * @return the names of their threads, sorted
	 */
	public List<String> loops() {
		return this.watches.stream().map(UnmanagedWatch::name).sorted().toList();
	}

	/**
	 * Returns how often a loop has stalled.
	 * @return the stalls so far
	 */
	public long stalls() {
		return this.group.stalls.get();
	}

	/**
	 * Returns for how long the loops have been held.
	 * @return an estimate of the time so far
	 */
	public Duration held() {
		return Duration.ofNanos(this.group.heldNanos.get());
	}

	/**
	 * Returns the stalls that loops are in.
	 * @return one for each stalled loop
	 */
	public List<Stall> currentStalls() {
		return this.watches.stream().map(UnmanagedWatch::currentStall).filter(Objects::nonNull).toList();
	}

}
