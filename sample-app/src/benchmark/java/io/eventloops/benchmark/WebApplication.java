package io.eventloops.benchmark;

import java.lang.management.ManagementFactory;

import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;

/**
 * The WebFlux application that runs with and without the starter on its class path. A
 * section adds its routes with {@code spring.main.sources}.
 */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class WebApplication {

	static final String READY = "READY ";

	static final int EVENTS = 20;

	/** Prints the port, the time since the JVM began, and whose loops serve. */
	public static void main(String[] args) {
		ConfigurableApplicationContext context = SpringApplication.run(WebApplication.class, args);
		long uptime = ManagementFactory.getRuntimeMXBean().getUptime();
		boolean onStarter = Thread.getAllStackTraces()
			.keySet()
			.stream()
			.anyMatch((thread) -> thread.getName().startsWith("eventloop-reactor-http-"));
		System.out.println(
				READY + context.getEnvironment().getProperty("local.server.port") + " " + uptime + " " + onStarter);
	}

	@Bean
	RouterFunction<ServerResponse> routes(WebClient.Builder builder, @Value("${upstream}") String upstream) {
		WebClient built = builder.baseUrl(upstream).build();
		WebClient created = WebClient.create(upstream);
		return RouterFunctions.route()
			.GET("/hello", (request) -> ServerResponse.ok().bodyValue("hello"))
			.GET("/proxy/built", (request) -> forward(built))
			.GET("/proxy/created", (request) -> forward(created))
			.GET("/events",
					(request) -> ServerResponse.ok()
						.contentType(MediaType.TEXT_EVENT_STREAM)
						.body(Flux.range(0, EVENTS).map(String::valueOf), String.class))
			.build();
	}

	private static Mono<ServerResponse> forward(WebClient client) {
		return client.get().retrieve().bodyToMono(String.class).flatMap(ServerResponse.ok()::bodyValue);
	}

}
