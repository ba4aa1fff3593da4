package io.eventloops.autoconfigure.routes;

import java.util.List;

import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.grpc.BindableService;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.web.reactive.HandlerMapping;

/**
 * Tells the watchdog the context's WebFlux routes and gRPC methods.
 */
@AutoConfiguration(after = EventLoopsAutoConfiguration.class)
@ConditionalOnBean(GroupRegistry.class)
public final class EventLoopsRoutesAutoConfiguration {

	private EventLoopsRoutesAutoConfiguration() {
	}

	// The watchdog may be a parent context's, and outlive these finders.
	@Bean
	@Lazy(false)
	static DisposableBean eventLoopsRouteRegistration(GroupRegistry groups, ObjectProvider<BeanRoutes> routes) {
		List<BeanRoutes> finders = routes.stream().toList();
		finders.forEach(groups.watchdog()::addRouteFinder);
		return () -> finders.forEach(groups.watchdog()::removeRouteFinder);
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(HandlerMapping.class)
	static class WebFluxConfiguration {

		@Bean
		static BeanRoutes eventLoopsWebFluxRoutes() {
			return new BeanRoutes(WebFluxRoutes::isMapping, WebFluxRoutes::handlersOf);
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(BindableService.class)
	static class GrpcConfiguration {

		@Bean
		static BeanRoutes eventLoopsGrpcRoutes() {
			return new BeanRoutes(GrpcRoutes::isService, GrpcRoutes::handlersOf);
		}

	}

}
