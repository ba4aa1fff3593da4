package io.eventloops.autoconfigure.reactor;

import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.ConditionalOnEventLoops;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.Integration;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.reactor.internal.GlobalResources;
import reactor.netty.tcp.TcpResources;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.core.env.Environment;

/**
 * The {@code reactor-tcp} integration: RSocket requesters, R2DBC drivers and whatever
 * else uses Reactor Netty's {@code TcpClient} or {@code TcpServer}.
 */
@AutoConfiguration(after = EventLoopsAutoConfiguration.class)
@ImportRuntimeHints(ReactorRuntimeHints.class)
@ConditionalOnClass(TcpResources.class)
@ConditionalOnBean(GroupRegistry.class)
@ConditionalOnEventLoops(IntegrationKind.REACTOR_TCP)
public final class ReactorTcpAutoConfiguration {

	private ReactorTcpAutoConfiguration() {
	}

	@Bean
	static GlobalResourcesUser eventLoopsTcpResourcesUser(GroupRegistry groups) {
		return new GlobalResourcesUser(GlobalResources.tcp(), groups, IntegrationKind.REACTOR_TCP);
	}

	@Bean
	static Integration eventLoopsReactorTcp(Environment environment) {
		return new ReactorIntegration(IntegrationKind.REACTOR_TCP, environment,
				() -> GlobalResources.tcp().hasCustomLoops() ? "the application has given TcpResources its own loops"
						: null);
	}

}
