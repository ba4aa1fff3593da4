package io.eventloops.autoconfigure.reactor;

import io.eventloops.autoconfigure.internal.EventLoopGroups;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.reactor.GroupLoops;
import reactor.netty.http.server.HttpServer;

import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;

/**
 * Puts the server of Actuator's child context on the parent's {@code management} group.
 */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
@ConditionalOnClass({ HttpServer.class, NettyReactiveWebServerFactory.class })
@ConditionalOnBean(EventLoopGroups.class)
final class ManagementServerConfiguration {

	@Bean
	RunOnGroup eventLoopsManagementServerCustomizer(EventLoopGroups groups) {
		return new RunOnGroup(groups);
	}

	static final class RunOnGroup implements WebServerFactoryCustomizer<NettyReactiveWebServerFactory>, Ordered {

		private final EventLoopGroups groups;

		RunOnGroup(EventLoopGroups groups) {
			this.groups = groups;
		}

		@Override
		public void customize(NettyReactiveWebServerFactory factory) {
			ManagedEventLoopGroup group = this.groups.groupFor(IntegrationKind.MANAGEMENT);
			if (group != null) {
				factory.addServerCustomizers((server) -> server.runOn(new GroupLoops(group)));
			}
		}

		/** First, so that loops which the application chooses come later and win. */
		@Override
		public int getOrder() {
			return HIGHEST_PRECEDENCE;
		}

	}

}
