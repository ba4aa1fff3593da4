package io.eventloops.autoconfigure.grpc;

import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.ConditionalOnEventLoops;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.grpc.netty.NettyServerBuilder;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.grpc.client.NettyGrpcChannelFactory;
import org.springframework.grpc.server.NettyGrpcServerFactory;
import org.springframework.grpc.server.ServerBuilderCustomizer;

/**
 * Puts Boot's gRPC server and channels on their group.
 */
@AutoConfiguration(after = EventLoopsAutoConfiguration.class)
@ConditionalOnClass({ NettyServerBuilder.class, ServerBuilderCustomizer.class })
@ConditionalOnEventLoops(IntegrationKind.GRPC)
@ConditionalOnBean(GroupRegistry.class)
public final class EventLoopsGrpcAutoConfiguration {

	private EventLoopsGrpcAutoConfiguration() {
	}

	@Bean
	GrpcIntegration eventLoopsGrpcIntegration(ConfigurableListableBeanFactory beans) {
		return new GrpcIntegration(beans);
	}

	@Bean
	ServerOnGroup eventLoopsGrpcServerCustomizer(GrpcIntegration integration, GroupRegistry groups) {
		return new ServerOnGroup(integration.loopsFor(NettyGrpcServerFactory.class, groups));
	}

	@Bean
	ChannelsOnGroup eventLoopsGrpcChannelCustomizer(GrpcIntegration integration, GroupRegistry groups) {
		return new ChannelsOnGroup(integration.loopsFor(NettyGrpcChannelFactory.class, groups));
	}

}
