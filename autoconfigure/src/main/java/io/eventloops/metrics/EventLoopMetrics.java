package io.eventloops.metrics;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.watchdog.UnmanagedPool;
import io.eventloops.watchdog.Watchdog;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.binder.netty4.NettyMeters;

/**
 * The {@code eventloops.*} meters, and Micrometer's {@code netty.eventexecutor.*} for the
 * same loops. They read totals that are kept anyway; binding them starts no loop.
 */
public final class EventLoopMetrics implements MeterBinder, AutoCloseable {

	private final List<ManagedEventLoopGroup> groups;

	private final Watchdog watchdog;

	private final List<BoundMeters> bound = new CopyOnWriteArrayList<>();

	/**
	 * Creates the binder.
	 * @param groups the groups to measure
	 * @param watchdog their watchdog
	 */
	public EventLoopMetrics(Collection<? extends ManagedEventLoopGroup> groups, Watchdog watchdog) {
		this.groups = List.copyOf(groups);
		this.watchdog = watchdog;
	}

	@Override
	public void bindTo(MeterRegistry registry) {
		BoundMeters meters = new BoundMeters(registry);
		this.bound.add(meters);
		for (ManagedEventLoopGroup group : this.groups) {
			meters.time("eventloops.held", "Time for which single tasks and events held the loops",
					Tags.of("group", group.settings().name()), group, this.watchdog::heldTime);
			group.monitors().forEach((loop) -> new LoopMeters(meters, loop).bind(this.watchdog));
		}
		bindNettyMeters(registry, meters);
		this.watchdog.onUnmanagedPool((pool) -> bindPool(meters, pool));
	}

	/**
	 * Micrometer's own binder would start every loop and wait for it. What the
	 * application has bound with it stays as it is.
	 */
	private void bindNettyMeters(MeterRegistry registry, BoundMeters meters) {
		List<LoopMonitor> loops = this.groups.stream().flatMap((group) -> group.monitors().stream()).toList();
		String workers = NettyMeters.EVENT_EXECUTOR_WORKERS.getName();
		if (registry.find(workers).meter() == null) {
			meters.gauge(workers, "Number of event executor workers", Tags.empty(), this, (unused) -> loops.size());
		}
		String pending = NettyMeters.EVENT_EXECUTOR_TASKS_PENDING.getName();
		Set<String> taken = registry.find(pending)
			.meters()
			.stream()
			.map((meter) -> meter.getId().getTag("name"))
			.collect(Collectors.toSet());
		for (LoopMonitor loop : loops) {
			if (!taken.contains(loop.name())) {
				meters.gauge(pending, null, Tags.of("name", loop.name()), loop, LoopMeters::pendingTasks);
			}
		}
	}

	private static void bindPool(BoundMeters meters, UnmanagedPool pool) {
		Tags tags = Tags.of("pool", pool.name());
		meters.gauge("eventloops.unmanaged.loops", "Running Netty loops that are in no managed group", tags, pool,
				(measured) -> measured.loops().size());
		meters.counter("eventloops.unmanaged.stalls", "Times one task or handler held such a loop too long", tags, pool,
				UnmanagedPool::stalls);
		meters.time("eventloops.unmanaged.held", "Time for which single tasks and events held such loops", tags, pool,
				UnmanagedPool::held);
	}

	/**
	 * Removes the meters from the registries they were bound to.
	 */
	@Override
	public void close() {
		this.bound.forEach(BoundMeters::close);
		this.bound.clear();
	}

}
