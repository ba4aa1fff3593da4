package io.eventloops.autoconfigure.routes;

import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RequestPredicates;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class WebFluxRouteTests {

	private static ConfigurableApplicationContext context;

	@BeforeAll
	static void start() {
		context = new SpringApplicationBuilder(Application.class).web(WebApplicationType.REACTIVE)
			.properties("server.address=127.0.0.1", "server.port=0", "spring.grpc.server.enabled=false",
					"management.endpoints.web.exposure.include=eventloops", "spring.main.lazy-initialization=true")
			.run();
	}

	@AfterAll
	static void stop() {
		context.close();
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			GET  | /prices/7          | GET /prices/{id}
			GET  | /prices            | GET /prices
			GET  | /prices/later/7    | GET /prices/later/{id}
			GET  | /prices/anonymous  | GET /prices/anonymous
			POST | /prices/a          | /prices/a, /prices/b
			GET  | /now/7             | GET /now/{id}
			GET  | /later             | GET /later
			POST | /later             | POST /later
			GET  | /orders/7          | GET /orders/{id}
			GET  | /orders/7/lines    | GET /orders/{id}/lines
			PUT  | /class             | PUT /class
			""")
	void aHoldShowsThePatternOfItsRoute(String method, String path, String route) {
		JsonNode hold = awaitHold(method, path, (found) -> found.path("route").asString("").equals(route));
		assertThat(hold.path("frame").asString()).startsWith(WebFluxRouteTests.class.getName() + ".sleep(");
		assertThat(hold.path("group").asString()).isEqualTo("reactor-http");
		assertThat(hold.path("kind").asString()).isEqualTo("sleeping");
		assertThat(hold.path("longestMillis").asDouble()).isPositive();
	}

	@Test
	void codeThatSeveralRoutesShareHasNoRoute() {
		assertThat(awaitHold("GET", "/shared/1", (found) -> found.path("frame").asString().contains("sleepShared"))
			.has("route")).isFalse();
	}

	private static JsonNode awaitHold(String method, String path, Predicate<JsonNode> wanted) {
		return await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(5)).until(() -> {
			send(method, path);
			return JsonMapper.shared()
				.readTree(send("GET", "/actuator/eventloops"))
				.path("holds")
				.valueStream()
				.filter((hold) -> hold.path("call").asString().endsWith("sleep") && wanted.test(hold))
				.findFirst();
		}, Optional::isPresent).orElseThrow();
	}

	private static byte[] send(String method, String path) throws Exception {
		HttpURLConnection connection = (HttpURLConnection) URI
			.create("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + path)
			.toURL()
			.openConnection();
		connection.setRequestMethod(method);
		try (InputStream body = connection.getInputStream()) {
			return body.readAllBytes();
		}
	}

	static String sleep() {
		try {
			Thread.sleep(60);
		}
		catch (InterruptedException ex) {
			throw new IllegalStateException(ex);
		}
		return "slept";
	}

	private static String sleepShared() throws InterruptedException {
		Thread.sleep(60);
		return "slept";
	}

	@Configuration(proxyBeanMethods = false)
	@EnableAutoConfiguration
	@Import(Prices.class)
	static class Application {

		@Bean
		RouterFunction<ServerResponse> routes() {
			Orders orders = new Orders();
			RouterFunctions.Builder routes = RouterFunctions.route()
				.GET("/now/{id}", (request) -> ServerResponse.ok().bodyValue(sleep()))
				.GET("/later", (request) -> Mono.just(1).flatMap((one) -> ServerResponse.ok().bodyValue(sleep())))
				.POST("/later", (request) -> Mono.just(2).flatMap((two) -> ServerResponse.ok().bodyValue(sleep())))
				.path("/orders", (nested) -> nested.GET("/{id}", orders::one).GET("/{id}/lines", orders::lines))
				.route(RequestPredicates.PUT("/class").and(RequestPredicates.path("/other").negate()), new Handler())
				.filter((request, next) -> next.handle(request));
			for (int i = 0; i < 3; i++) {
				routes.GET("/shared/" + i,
						(request) -> Mono.fromCallable(() -> sleepShared()).flatMap(ServerResponse.ok()::bodyValue));
			}
			return routes.build();
		}

	}

	@RestController
	@RequestMapping("/prices")
	static class Prices {

		@GetMapping("/{id}")
		String find(@PathVariable int id) {
			return sleep();
		}

		@GetMapping
		String find() {
			return sleep();
		}

		@GetMapping("/later/{id}")
		Mono<String> later() {
			return Mono.just(1).flatMap((one) -> Mono.fromSupplier(() -> sleep()));
		}

		@GetMapping("/anonymous")
		Mono<String> anonymous() {
			return Mono.just(1).map(new Function<>() {

				@Override
				public String apply(Integer one) {
					return sleep();
				}

			});
		}

		@RequestMapping({ "/a", "/b" })
		String either() {
			return sleep();
		}

	}

	static class Orders {

		Mono<ServerResponse> one(ServerRequest request) {
			return ServerResponse.ok().bodyValue(sleep());
		}

		Mono<ServerResponse> lines(ServerRequest request) {
			return Mono.just(1).flatMap((one) -> ServerResponse.ok().bodyValue(sleep()));
		}

	}

	static class Handler implements HandlerFunction<ServerResponse> {

		@Override
		public Mono<ServerResponse> handle(ServerRequest request) {
			return Mono.defer(() -> ServerResponse.ok().bodyValue(sleep()));
		}

	}

}
