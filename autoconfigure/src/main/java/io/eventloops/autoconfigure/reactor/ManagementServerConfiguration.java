package io.eventloops.autoconfigure.reactor;

import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.reactor.internal.IntegrationLoops;
import org.jspecify.annotations.Nullable;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;

/**
 * Puts the server of Actuator's child context on the parent's {@code management} group.
 */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
@ConditionalOnClass({ HttpServer.class, NettyReactiveWebServerFactory.class })
@ConditionalOnBean(GroupRegistry.class)
final class ManagementServerConfiguration {

	@Bean
	RunOnGroup eventLoopsManagementServerCustomizer(GroupRegistry groups) {
		return new RunOnGroup(groups);
	}

	static final class RunOnGroup
			implements WebServerFactoryCustomizer<NettyReactiveWebServerFactory>, Ordered, SmartLifecycle {

		private final @Nullable IntegrationLoops loops;

		private volatile boolean running;

		RunOnGroup(GroupRegistry groups) {
			ManagedEventLoopGroup group = groups.groupFor(IntegrationKind.MANAGEMENT);
			this.loops = (group != null) ? new IntegrationLoops(group, null, LoopResources.create("reactor-http"))
					: null;
		}

		@Override
		public void customize(NettyReactiveWebServerFactory factory) {
			IntegrationLoops groupLoops = this.loops;
			if (groupLoops != null) {
				factory.addServerCustomizers((server) -> server.runOn(groupLoops));
			}
		}

		/** First, so that loops which the application chooses come later and win. */
		@Override
		public int getOrder() {
			return HIGHEST_PRECEDENCE;
		}

		@Override
		public void start() {
			this.running = true;
		}

		/** Closes the connections that the stopped server has left open. */
		@Override
		public void stop() {
			this.running = false;
			if (this.loops != null) {
				this.loops.close();
			}
		}

		@Override
		public boolean isRunning() {
			return this.running;
		}

		@Override
		public int getPhase() {
			return 0;
		}

	}

}
