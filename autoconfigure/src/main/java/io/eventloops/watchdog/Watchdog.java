package io.eventloops.watchdog;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

import io.eventloops.loop.GroupSettings;
import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.ManagedEventLoopGroup;
import org.jspecify.annotations.Nullable;

/**
 * One thread that watches the loops of some groups, and every other Netty loop in the
 * JVM: it finds holds and stalls, and samples lag and utilization. It reads counters that
 * the loops keep anyway and never waits for a loop. A group may have one watchdog.
 * <pre>{@code
 * try (var watchdog = Watchdog.start(List.of(group))) { ... }
 * }</pre>
 */
public final class Watchdog implements AutoCloseable {

	/** For unmanaged loops, where no group is named {@code default}. */
	private static final long DEFAULT_STALL_THRESHOLD = TimeUnit.SECONDS.toNanos(1);

	private final Map<LoopMonitor, LoopWatch> watches = new LinkedHashMap<>();

	private final Map<ManagedEventLoopGroup, WatchedGroup> groups = new HashMap<>();

	private final ThreadSampler sampler;

	private final Findings findings;

	private final UnmanagedPools pools;

	private final Looks looks;

	private final LookErrors errors = new LookErrors();

	private final Thread thread = new Thread(this::watch, "eventloops-watchdog");

	private volatile boolean closed;

	private Watchdog(Collection<? extends ManagedEventLoopGroup> groups, HoldSettings holds) {
		this.sampler = new ThreadSampler(holds.packages());
		this.findings = new Findings(holds);
		long unmanagedThreshold = DEFAULT_STALL_THRESHOLD;
		long shortestThreshold = Long.MAX_VALUE;
		for (ManagedEventLoopGroup group : groups) {
			long threshold = group.settings().stall().threshold().toNanos();
			shortestThreshold = Math.min(shortestThreshold, threshold);
			if (group.settings().name().equals(GroupSettings.DEFAULT_NAME)) {
				unmanagedThreshold = threshold;
			}
		}
		LookSchedule schedule = new LookSchedule(Math.min(shortestThreshold, unmanagedThreshold),
				this.findings.holdThreshold(), System.nanoTime());
		WorkTimer.Shared timers = new WorkTimer.Shared(this.sampler, this.findings);
		for (ManagedEventLoopGroup group : groups) {
			WatchedGroup watched = new WatchedGroup(group.settings().name(), false);
			this.groups.put(group, watched);
			for (LoopMonitor loop : group.monitors()) {
				this.watches.put(loop, new LoopWatch(loop, watched, timers, schedule.closeInterval));
			}
		}
		UnmanagedWatch.Shared unmanaged = new UnmanagedWatch.Shared(this.sampler, this.findings, unmanagedThreshold);
		this.pools = new UnmanagedPools(new LoopFinder(this.sampler, this.watches.keySet()), unmanaged);
		this.looks = new Looks(this.watches.values(), new UnmanagedLoops(this.pools, unmanaged), this.findings,
				schedule);
	}

	/**
	 * Starts watching, with {@link HoldSettings#DEFAULTS}.
	 * @param groups the groups to watch
	 * @return the watchdog, for the caller to close
	 */
	public static Watchdog start(Collection<? extends ManagedEventLoopGroup> groups) {
		return start(groups, HoldSettings.DEFAULTS);
	}

	/**
	 * Starts watching.
	 * @param groups the groups to watch
	 * @param holds how to find holds
	 * @return the watchdog, for the caller to close
	 */
	public static Watchdog start(Collection<? extends ManagedEventLoopGroup> groups, HoldSettings holds) {
		Watchdog watchdog = new Watchdog(groups, holds);
		watchdog.thread.setDaemon(true);
		watchdog.thread.start();
		return watchdog;
	}

	/**
	 * Returns the code that has held loops, managed or not.
	 * @return up to 32 holds, the one with the longest total first
	 */
	public List<Hold> holds() {
		return this.findings.holds().longestFirst();
	}

	/**
	 * Returns for how long the loops of a group have been held.
	 * @param group a watched group
	 * @return an estimate of the time so far, which does not fade
	 */
	public Duration heldTime(ManagedEventLoopGroup group) {
		return Duration.ofNanos(watched(this.groups.get(group), group.settings().name()).heldNanos.get());
	}

	/**
	 * Returns the stall that a loop is in.
	 * @param loop a loop of a watched group
	 * @return the stall, or {@code null} if the loop is moving or its stack has not been
	 * taken yet
	 */
	public @Nullable Stall currentStall(LoopMonitor loop) {
		return watchOf(loop).currentStall();
	}

	/**
	 * Returns the connections that have kept a loop busiest in about two recent seconds.
	 * @param loop a loop of a watched group
	 * @return up to three, the busiest first
	 */
	public List<BusyConnection> busiestConnections(LoopMonitor loop) {
		return watchOf(loop).connections().published();
	}

	/**
	 * Returns the stalls that have ended, for the 64 frames with the most time.
	 * @return the sites, the one with the longest total first
	 */
	public List<StallSite> pastStalls() {
		return this.findings.stalls().sites();
	}

	/**
	 * Looks for Netty loops that are in none of the groups, and returns all that are
	 * known.
	 * @return the pools that have a running loop, by name
	 */
	public List<UnmanagedPool> unmanagedPools() {
		long now = System.nanoTime();
		this.pools.listNewThreads(now);
		this.pools.examineNewThreads(now, true);
		return this.pools.all().stream().filter((pool) -> !pool.watches.isEmpty()).toList();
	}

	/**
	 * Has each pool of unmanaged loops reported once, be it known already or found later.
	 * @param listener takes the pool, on any thread, and must not block
	 */
	public void onUnmanagedPool(Consumer<UnmanagedPool> listener) {
		this.pools.addListener(listener);
	}

	/**
	 * Has a loop's lag reported at each regular look, also in the middle of a stall.
	 * @param loop a loop of a watched group
	 * @param listener takes nanoseconds, on the watchdog's thread, and must not block
	 */
	public void onLag(LoopMonitor loop, LongConsumer listener) {
		watchOf(loop).lagListeners().add(listener);
	}

	/**
	 * Adds a way to find the route of a hold or a stall. The first that finds one
	 * decides.
	 * @param finder the finder
	 */
	public void addRouteFinder(RouteFinder finder) {
		this.sampler.routeFinders.add(finder);
	}

	/**
	 * Removes a finder that was added.
	 * @param finder the finder
	 */
	public void removeRouteFinder(RouteFinder finder) {
		this.sampler.routeFinders.remove(finder);
	}

	/**
	 * Tells why the loops are not being watched.
	 * @return the reason, or {@code null} if they are
	 */
	public @Nullable String failure() {
		return this.errors.lastingFailure();
	}

	private LoopWatch watchOf(LoopMonitor loop) {
		return watched(this.watches.get(loop), loop.name());
	}

	private static <T> T watched(@Nullable T found, String name) {
		if (found == null) {
			throw new IllegalArgumentException(name + " is not watched by this watchdog");
		}
		return found;
	}

	private void watch() {
		boolean loaded = false;
		while (!this.closed) {
			try {
				if (!loaded) {
					loaded = true;
					loadClasses();
				}
				Thread.interrupted();
				LockSupport.parkNanos(this, this.looks.delay());
				if (this.looks.look()) {
					this.errors.lookSucceeded();
				}
			}
			catch (Throwable ex) {
				this.errors.lookFailed(ex);
			}
		}
	}

	/**
	 * Describes this thread as if it held a loop, and drops the result. A class that is
	 * first needed while the heap is full would stay unusable for good.
	 */
	private void loadClasses() {
		Findings unused = new Findings(HoldSettings.DEFAULTS);
		for (LoopStack stack : this.sampler.stacks(this.thread.getId()).values()) {
			SampledWork work = new SampledWork("", new WatchedGroup("", false), unused,
					this.sampler.culprit(stack, true));
			work.add(1, 1);
			work.recordAsHold();
			work.mainCulprit();
			unused.holds().longestFirst();
		}
	}

	/**
	 * Stops watching and waits for the thread to end.
	 */
	@Override
	public void close() {
		this.closed = true;
		LockSupport.unpark(this.thread);
		try {
			this.thread.join(TimeUnit.SECONDS.toMillis(1));
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
		}
	}

}
