package io.eventloops.benchmark;

import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.monitoring.EventLoopsEndpointAutoConfiguration;
import io.eventloops.autoconfigure.monitoring.EventLoopsMetricsAutoConfiguration;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;

import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/**
 * The starter's beans in an application context, with the meters bound to Prometheus.
 */
final class Beans implements AutoCloseable {

	private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

	private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

	Beans(int threads, String... properties) {
		TestPropertyValues.of("eventloops.threads=" + threads, "management.endpoints.web.exposure.include=eventloops")
			.and(properties)
			.applyTo(this.context);
		this.context.register(EventLoopsAutoConfiguration.class, EventLoopsEndpointAutoConfiguration.class,
				EventLoopsMetricsAutoConfiguration.class);
		this.context.refresh();
		this.context.getBeanProvider(MeterBinder.class).forEach((binder) -> binder.bindTo(this.registry));
	}

	ManagedEventLoopGroup group() {
		return get(ManagedEventLoopGroup.class);
	}

	<T> T get(Class<T> type) {
		return this.context.getBean(type);
	}

	String scrape() {
		return this.registry.scrape();
	}

	@Override
	public void close() {
		this.context.close();
	}

}
