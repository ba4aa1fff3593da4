package io.eventloops.metrics;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.LoopState;
import io.eventloops.loop.SelectorStatus;
import io.eventloops.watchdog.Watchdog;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;

/**
 * The meters of one loop, tagged {@code group} and {@code loop}.
 */
final class LoopMeters {

	private final BoundMeters meters;

	private final LoopMonitor loop;

	private final Tags tags;

	LoopMeters(BoundMeters meters, LoopMonitor loop) {
		this.meters = meters;
		this.loop = loop;
		this.tags = Tags.of("group", loop.settings().name(), "loop", loop.name());
	}

	void bind(Watchdog watchdog) {
		bindIo();
		bindTasks();
		bindLoad();
		bindShedding();
		Timer lag = this.meters.timer("eventloops.lag",
				"How long a task waits before it runs, sampled at a steady rate", this.tags);
		watchdog.onLag(this.loop, (nanos) -> lag.record(nanos, TimeUnit.NANOSECONDS));
	}

	private void bindIo() {
		if (this.loop.snapshot().selector() != null) {
			gauge("eventloops.selector.optimized", "1 if ready keys are collected in an array",
					(loop) -> selector(loop).optimized() ? 1 : 0);
			counter("eventloops.selector.rebuilds", "Times the selector was replaced",
					(loop) -> selector(loop).rebuilds());
		}
		counter("eventloops.selects", "Looks at the sockets", (loop) -> loop.snapshot().io().selects());
		counter("eventloops.ready.keys", "Events handed to channels", (loop) -> loop.snapshot().io().readyKeys());
		counter("eventloops.wakeups", "Times another thread woke the loop", (loop) -> loop.snapshot().io().wakeups());
		gauge("eventloops.channels", "Registered channels", (loop) -> loop.snapshot().channels());
	}

	private void bindTasks() {
		gauge("eventloops.tasks.pending", "Tasks waiting to run", LoopMeters::pendingTasks);
		gauge("eventloops.tasks.peak", "Most tasks that ever waited",
				(loop) -> (double) loop.snapshot().tasks().peak());
		gauge("eventloops.tasks.high.water.mark", "Pending tasks from which producers wait",
				(loop) -> loop.settings().pendingTasks().highWaterMark());
		counter("eventloops.tasks.completed", "Tasks run", (loop) -> loop.snapshot().tasks().completed());
		counter("eventloops.tasks.rejected", "Tasks refused at the maximum",
				(loop) -> loop.snapshot().tasks().rejected());
		counter("eventloops.tasks.over.limit", "Tasks let in although the maximum was reached",
				(loop) -> loop.snapshot().tasks().overLimit());
		counter("eventloops.tasks.waits", "Times a producer waited for room",
				(loop) -> loop.snapshot().tasks().waits());
		this.meters.time("eventloops.tasks.waited", "Time producers waited for room", this.tags, this.loop,
				(loop) -> loop.snapshot().tasks().waited());
	}

	private void bindLoad() {
		for (LoopState state : LoopState.values()) {
			this.meters.gauge("eventloops.state", "1 for the state that the loop is in",
					this.tags.and("state", state.toString()), this.loop, (loop) -> (loop.state() == state) ? 1 : 0);
		}
		this.meters.time("eventloops.busy", "Time spent on tasks and channels", this.tags, this.loop,
				(loop) -> loop.snapshot().load().busy());
		gauge("eventloops.utilization", "Busy share of about the last second",
				(loop) -> loop.snapshot().load().utilization());
		counter("eventloops.stalls", "Times one task or handler held the loop too long",
				(loop) -> loop.snapshot().load().stalls());
	}

	private void bindShedding() {
		gauge("eventloops.shedding.active", "1 while the loop refuses requests that have waited too long",
				(loop) -> loop.snapshot().shedding().active() ? 1 : 0);
		counter("eventloops.shedding.refused", "Requests refused by load shedding",
				(loop) -> loop.snapshot().shedding().refused());
	}

	static double pendingTasks(LoopMonitor loop) {
		return loop.snapshot().tasks().pending();
	}

	private static SelectorStatus selector(LoopMonitor loop) {
		return Objects.requireNonNull(loop.snapshot().selector());
	}

	private void gauge(String name, String description, ToDoubleFunction<LoopMonitor> value) {
		this.meters.gauge(name, description, this.tags, this.loop, value);
	}

	private void counter(String name, String description, ToLongFunction<LoopMonitor> value) {
		this.meters.counter(name, description, this.tags, this.loop, value);
	}

}
