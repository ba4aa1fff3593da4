package io.eventloops.autoconfigure.routes;

import java.util.List;

import org.springframework.core.BridgeMethodResolver;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.support.RouterFunctionMapping;
import org.springframework.web.reactive.result.method.RequestMappingInfoHandlerMapping;

/**
 * Reads the routes of WebFlux's handler mappings.
 */
final class WebFluxRoutes {

	private WebFluxRoutes() {
	}

	static boolean isMapping(Object bean) {
		return bean instanceof RequestMappingInfoHandlerMapping || bean instanceof RouterFunctionMapping;
	}

	static List<RouteHandler> handlersOf(Object mapping) {
		if (mapping instanceof RequestMappingInfoHandlerMapping annotated) {
			return annotated.getHandlerMethods().entrySet().stream().map((entry) -> {
				RoutePattern route = RoutePattern.of(entry.getKey().getMethodsCondition().getMethods(),
						entry.getKey().getPatternsCondition().getPatterns());
				return RouteHandler.of(route.toString(), BridgeMethodResolver
					.getMostSpecificMethod(entry.getValue().getMethod(), entry.getValue().getBeanType()));
			}).toList();
		}
		RouterFunction<?> router = ((RouterFunctionMapping) mapping).getRouterFunction();
		return (router != null) ? FunctionalRoutes.handlersOf(router) : List.of();
	}

}
