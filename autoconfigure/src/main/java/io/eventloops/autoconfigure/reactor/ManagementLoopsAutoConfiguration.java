package io.eventloops.autoconfigure.reactor;

import io.eventloops.autoconfigure.internal.ConditionalOnEventLoops;
import io.eventloops.autoconfigure.internal.Integration;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import org.jspecify.annotations.Nullable;
import reactor.netty.http.server.HttpServer;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementPortType;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.reactive.ReactiveWebServerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/**
 * The {@code management} integration: a group for Actuator's server, where that has a
 * port of its own on Reactor Netty.
 */
@AutoConfiguration
@ConditionalOnClass({ HttpServer.class, NettyReactiveWebServerFactory.class, ManagementPortType.class })
@ConditionalOnEventLoops(IntegrationKind.MANAGEMENT)
public final class ManagementLoopsAutoConfiguration {

	private ManagementLoopsAutoConfiguration() {
	}

	@Bean
	static Integration eventLoopsManagement(Environment environment, ListableBeanFactory beans) {
		return new ReactorIntegration(IntegrationKind.MANAGEMENT, environment, () -> skipReason(environment, beans));
	}

	private static @Nullable String skipReason(Environment environment, ListableBeanFactory beans) {
		if (ManagementPortType.get(environment) != ManagementPortType.DIFFERENT) {
			return "Actuator has no port of its own (management.server.port)";
		}
		for (String name : beans.getBeanNamesForType(ReactiveWebServerFactory.class, true, false)) {
			// Until the bean exists, only the type that its method declares is known.
			Class<?> type = beans.getType(name, false);
			if (type != null && (NettyReactiveWebServerFactory.class.isAssignableFrom(type)
					|| type.isAssignableFrom(NettyReactiveWebServerFactory.class))) {
				return null;
			}
		}
		return "the web server is not Reactor Netty";
	}

}
