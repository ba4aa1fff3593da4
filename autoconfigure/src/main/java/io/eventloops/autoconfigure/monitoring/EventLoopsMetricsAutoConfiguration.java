package io.eventloops.autoconfigure.monitoring;

import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.metrics.EventLoopMetrics;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.binder.netty4.NettyAllocatorMetrics;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetricProvider;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/**
 * Creates the binders of the loops' meters and of those of Netty's default allocator.
 */
@AutoConfiguration(after = EventLoopsAutoConfiguration.class,
		afterName = "org.springframework.boot.netty.autoconfigure.NettyAutoConfiguration")
@ConditionalOnClass(MeterBinder.class)
@ConditionalOnBean(GroupRegistry.class)
public final class EventLoopsMetricsAutoConfiguration {

	private EventLoopsMetricsAutoConfiguration() {
	}

	@Bean
	@ConditionalOnMissingBean
	EventLoopMetrics eventLoopMetrics(GroupRegistry groups) {
		return new EventLoopMetrics(groups.all(), groups.watchdog());
	}

	@Bean
	@ConditionalOnMissingBean(NettyAllocatorMetrics.class)
	MeterBinder eventLoopsAllocatorMetrics() {
		return (registry) -> {
			if (ByteBufAllocator.DEFAULT instanceof ByteBufAllocatorMetricProvider allocator) {
				new NettyAllocatorMetrics(allocator).bindTo(registry);
			}
		};
	}

}
