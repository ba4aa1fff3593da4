package io.eventloops.metrics;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import org.jspecify.annotations.Nullable;

/**
 * Registers meters with one registry, and removes them again when it is closed.
 */
final class BoundMeters {

	private final MeterRegistry registry;

	private final List<Meter> meters = new ArrayList<>();

	private boolean closed;

	BoundMeters(MeterRegistry registry) {
		this.registry = registry;
	}

	<T> void gauge(String name, @Nullable String description, Tags tags, T source, ToDoubleFunction<T> value) {
		add(Gauge.builder(name, source, value).description(description).tags(tags).register(this.registry));
	}

	<T> void counter(String name, String description, Tags tags, T source, ToLongFunction<T> value) {
		add(FunctionCounter.builder(name, source, (measured) -> (double) value.applyAsLong(measured))
			.description(description)
			.tags(tags)
			.register(this.registry));
	}

	/** A counter of seconds. */
	<T> void time(String name, String description, Tags tags, T source, Function<T, Duration> value) {
		add(FunctionCounter.builder(name, source, (measured) -> (double) value.apply(measured).toNanos() / 1e9)
			.description(description)
			.baseUnit("seconds")
			.tags(tags)
			.register(this.registry));
	}

	Timer timer(String name, String description, Tags tags) {
		Timer timer = Timer.builder(name).description(description).tags(tags).register(this.registry);
		add(timer);
		return timer;
	}

	private synchronized void add(Meter meter) {
		this.meters.add(meter);
		if (this.closed) {
			// The watchdog has found a pool since.
			close();
		}
	}

	synchronized void close() {
		this.closed = true;
		this.meters.forEach(this.registry::remove);
		this.meters.clear();
	}

}
