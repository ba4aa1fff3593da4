package io.eventloops.autoconfigure.shedding;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import io.eventloops.testing.Crowd;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.reactive.handler.SimpleUrlHandlerMapping;
import org.springframework.web.reactive.socket.WebSocketHandler;
import org.springframework.web.server.WebFilter;

/**
 * A WebFlux application on one loop, with shedding enabled, below the path {@code /shop}.
 */
@EnableAutoConfiguration(excludeName = {
		"org.springframework.boot.tomcat.autoconfigure.reactive.TomcatReactiveWebServerAutoConfiguration",
		"org.springframework.boot.tomcat.autoconfigure.actuate.web.server.TomcatReactiveManagementContextAutoConfiguration" })
class Shop {

	/** The queries of the requests that have reached the first filter. */
	final Set<String> filtered = ConcurrentHashMap.newKeySet();

	final Sinks.Many<String> news = Sinks.many().replay().all();

	static ConfigurableApplicationContext start(String... settings) {
		return new SpringApplicationBuilder(Shop.class).web(WebApplicationType.REACTIVE)
			.properties("server.address=127.0.0.1", "server.port=0", "server.http2.enabled=true",
					"server.shutdown=immediate", "spring.webflux.base-path=/shop", "spring.grpc.server.enabled=false",
					"management.health.defaults.enabled=false", "management.health.eventloops.enabled=true",
					"management.endpoints.web.exposure.include=*",
					"management.endpoint.health.probes.add-additional-paths=true", "eventloops.groups.web.threads=1",
					"eventloops.integrations.reactor-http.group=web", "eventloops.shedding.enabled=true")
			.properties(settings)
			.run();
	}

	static int port(ConfigurableApplicationContext context, String server) {
		return context.getEnvironment().getRequiredProperty("local." + server + ".port", Integer.class);
	}

	@Bean
	@Order(Ordered.HIGHEST_PRECEDENCE)
	WebFilter firstFilter() {
		return (exchange, chain) -> {
			this.filtered.add(String.valueOf(exchange.getRequest().getURI().getQuery()));
			return chain.filter(exchange);
		};
	}

	@Bean
	RouterFunction<ServerResponse> routes() {
		return RouterFunctions.route().GET("/work", (request) -> Mono.fromCallable(() -> {
			Crowd.work();
			return "done";
		}).flatMap(ServerResponse.ok()::bodyValue))
			.POST("/echo", (request) -> request.bodyToMono(String.class).flatMap(ServerResponse.ok()::bodyValue))
			.GET("/checkout/{step}", (request) -> ServerResponse.ok().bodyValue(request.pathVariable("step")))
			.GET("/news",
					(request) -> ServerResponse.ok()
						.contentType(MediaType.TEXT_PLAIN)
						.body(this.news.asFlux(), String.class))
			.build();
	}

	@Bean
	SimpleUrlHandlerMapping sockets() {
		WebSocketHandler echo = (session) -> session
			.send(session.receive().map((message) -> session.textMessage(message.getPayloadAsText())));
		return new SimpleUrlHandlerMapping(Map.of("/socket", echo), Ordered.HIGHEST_PRECEDENCE);
	}

}
