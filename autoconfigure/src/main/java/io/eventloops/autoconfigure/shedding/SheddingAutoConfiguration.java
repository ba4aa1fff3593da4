package io.eventloops.autoconfigure.shedding;

import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.reactor.internal.SheddingRoute;
import org.apache.commons.logging.LogFactory;
import reactor.netty.http.server.HttpServer;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.WebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;

/**
 * Makes the WebFlux server shed load where {@code eventloops.shedding.enabled} is set.
 */
@AutoConfiguration(after = EventLoopsAutoConfiguration.class)
@ConditionalOnClass({ HttpServer.class, NettyReactiveWebServerFactory.class })
@ConditionalOnWebApplication
@ConditionalOnBean(GroupRegistry.class)
public final class SheddingAutoConfiguration {

	private SheddingAutoConfiguration() {
	}

	/**
	 * The setting is read at run time, so that it also works after ahead-of-time
	 * processing. A customizer, unlike a route provider bean, does not reach the server
	 * of a management port.
	 */
	@Bean
	WebServerFactoryCustomizer<WebServerFactory> eventLoopsSheddingCustomizer(ApplicationContext context) {
		return (factory) -> {
			GroupRegistry groups = context.getBean(GroupRegistry.class);
			if (groups.properties().shedding().enabled()) {
				addShedding(factory, groups, context);
			}
		};
	}

	private static void addShedding(WebServerFactory factory, GroupRegistry groups, ApplicationContext context) {
		String skipReason = groups.skipReason(IntegrationKind.REACTOR_HTTP);
		if (skipReason == null && factory instanceof NettyReactiveWebServerFactory netty) {
			// Boot asks for the routes when the server starts. Actuator's beans exist
			// then.
			netty.addRouteProviders(
					(routes) -> new SheddingRoute(new ExcludedPaths(groups.properties().shedding().exclude(), context))
						.addTo(routes));
		}
		else {
			LogFactory.getLog(SheddingAutoConfiguration.class)
				.warn("eventloops.shedding.enabled is set, but the web server will refuse nothing: "
						+ ((skipReason != null) ? skipReason : "it is not Reactor Netty"));
		}
	}

}
