package io.eventloops.metrics;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.LoopSnapshot;
import io.eventloops.loop.LoopState;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.SelectorStatus;
import io.eventloops.watchdog.Watchdog;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.jspecify.annotations.Nullable;

/**
 * The {@code eventloops.*} meters, tagged {@code group} and {@code loop}. They read
 * totals that the loops keep anyway; binding them starts no loop.
 */
public final class EventLoopMetrics implements MeterBinder, AutoCloseable {

	private static final String SECONDS = "seconds";

	private final List<ManagedEventLoopGroup> groups;

	private final Watchdog watchdog;

	private final List<Runnable> removals = new ArrayList<>();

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
	public synchronized void bindTo(MeterRegistry registry) {
		for (ManagedEventLoopGroup group : this.groups) {
			for (LoopMonitor loop : group.monitors()) {
				LoopMeters meters = new LoopMeters(registry, loop);
				meters.bindIo();
				meters.bindTasks();
				meters.bindLoad();
			}
		}
	}

	/**
	 * Removes the meters from the registries they were bound to.
	 */
	@Override
	public synchronized void close() {
		this.removals.forEach(Runnable::run);
		this.removals.clear();
	}

	private static double seconds(Duration time) {
		return (double) time.toNanos() / 1e9;
	}

	private final class LoopMeters {

		private final MeterRegistry registry;

		private final LoopMonitor loop;

		private final Tags tags;

		LoopMeters(MeterRegistry registry, LoopMonitor loop) {
			this.registry = registry;
			this.loop = loop;
			this.tags = Tags.of("group", loop.settings().name(), "loop", loop.name());
		}

		void bindIo() {
			if (this.loop.snapshot().selector() != null) {
				gauge("selector.optimized", "1 if ready keys are collected in an array", (loop) -> {
					SelectorStatus selector = loop.selector();
					return (selector != null && selector.optimized()) ? 1 : 0;
				});
				counter("selector.rebuilds", "Times the selector was replaced", null, (loop) -> {
					SelectorStatus selector = loop.selector();
					return (selector != null) ? (double) selector.rebuilds() : 0;
				});
			}
			counter("selects", "Looks at the sockets", null, (loop) -> (double) loop.io().selects());
			counter("ready.keys", "Events handed to channels", null, (loop) -> (double) loop.io().readyKeys());
			counter("wakeups", "Times another thread woke the loop", null, (loop) -> (double) loop.io().wakeups());
			gauge("channels", "Registered channels", LoopSnapshot::channels);
		}

		void bindTasks() {
			int highWaterMark = this.loop.settings().pendingTasks().highWaterMark();
			gauge("tasks.pending", "Tasks waiting to run", (loop) -> loop.tasks().pending());
			gauge("tasks.peak", "Most tasks that ever waited", (loop) -> (double) loop.tasks().peak());
			gauge("tasks.high.water.mark", "Pending tasks from which producers wait", (loop) -> highWaterMark);
			counter("tasks.completed", "Tasks run", null, (loop) -> (double) loop.tasks().completed());
			counter("tasks.rejected", "Tasks refused at the maximum", null, (loop) -> (double) loop.tasks().rejected());
			counter("tasks.over.limit", "Tasks let in although the maximum was reached", null,
					(loop) -> (double) loop.tasks().overLimit());
			counter("tasks.waits", "Times a producer waited for room", null, (loop) -> (double) loop.tasks().waits());
			counter("tasks.waited", "Time producers waited for room", SECONDS,
					(loop) -> seconds(loop.tasks().waited()));
		}

		void bindLoad() {
			for (LoopState state : LoopState.values()) {
				keep(Gauge.builder("eventloops.state", this.loop, (loop) -> (loop.state() == state) ? 1 : 0)
					.description("1 for the state that the loop is in")
					.tags(this.tags.and("state", state.toString()))
					.register(this.registry));
			}
			counter("busy", "Time spent on tasks and channels", SECONDS, (loop) -> seconds(loop.load().busy()));
			gauge("utilization", "Busy share of about the last second", (loop) -> loop.load().utilization());
			counter("stalls", "Times one task or handler held the loop too long", null,
					(loop) -> (double) loop.load().stalls());
			Timer lag = Timer.builder("eventloops.lag")
				.description("How long a task waits before it runs, sampled at a steady rate")
				.tags(this.tags)
				.register(this.registry);
			keep(lag);
			EventLoopMetrics.this.watchdog.onLag(this.loop, (nanos) -> lag.record(nanos, TimeUnit.NANOSECONDS));
		}

		private void gauge(String name, String description, ToDoubleFunction<LoopSnapshot> value) {
			keep(Gauge.builder("eventloops." + name, this.loop, (loop) -> value.applyAsDouble(loop.snapshot()))
				.description(description)
				.tags(this.tags)
				.register(this.registry));
		}

		private void counter(String name, String description, @Nullable String unit,
				ToDoubleFunction<LoopSnapshot> value) {
			keep(FunctionCounter
				.builder("eventloops." + name, this.loop, (loop) -> value.applyAsDouble(loop.snapshot()))
				.description(description)
				.baseUnit(unit)
				.tags(this.tags)
				.register(this.registry));
		}

		private void keep(Meter meter) {
			EventLoopMetrics.this.removals.add(() -> this.registry.remove(meter));
		}

	}

}
