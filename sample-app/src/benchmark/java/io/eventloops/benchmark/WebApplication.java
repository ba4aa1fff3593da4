package io.eventloops.benchmark;

import java.lang.management.ManagementFactory;

import reactor.core.publisher.Flux;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;

/**
 * The WebFlux application that runs with and without the starter on its class path.
 */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class WebApplication {

	static final String READY = "READY ";

	public static void main(String[] args) {
		ConfigurableApplicationContext context = SpringApplication.run(WebApplication.class, args);
		System.out.println(READY + context.getEnvironment().getProperty("local.server.port") + " "
				+ ManagementFactory.getRuntimeMXBean().getUptime() + " " + context.containsBean("eventLoopGroup"));
	}

	@Bean
	RouterFunction<ServerResponse> routes(WebClient.Builder builder, @Value("${upstream}") String upstream,
			ReactiveStringRedisTemplate redis) {
		WebClient client = builder.baseUrl(upstream).build();
		return RouterFunctions.route()
			.GET("/hello", (request) -> ServerResponse.ok().bodyValue("hello"))
			.GET("/proxy",
					(request) -> client.get()
						.retrieve()
						.bodyToMono(String.class)
						.flatMap(ServerResponse.ok()::bodyValue))
			.GET("/redis",
					(request) -> Flux.range(0, 20)
						.flatMap((index) -> redis.opsForValue().get("key" + index))
						.count()
						.flatMap((found) -> ServerResponse.status((found == 20) ? 200 : 500).bodyValue("read")))
			.build();
	}

}
