package example;

import reactor.core.publisher.Mono;

import org.springframework.core.env.Environment;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.util.Assert;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.function.client.WebClient;

/**
 * A WebClient call to a WebFlux handler that uses Redis, first blocking and then reactive.
 */
@RestController
class WebTraffic implements Traffic {

	private final WebClient client;

	private final StringRedisTemplate blocking;

	private final ReactiveStringRedisTemplate reactive;

	private final Environment environment;

	WebTraffic(WebClient.Builder client, StringRedisTemplate blocking, ReactiveStringRedisTemplate reactive,
			Environment environment) {
		this.client = client.build();
		this.blocking = blocking;
		this.reactive = reactive;
		this.environment = environment;
	}

	@GetMapping("/thread")
	Mono<String> thread() {
		this.blocking.opsForValue().set("handler", Thread.currentThread().getName());
		return this.reactive.opsForValue().get("handler");
	}

	@Override
	public void send() {
		String thread = this.client.get()
			.uri("http://127.0.0.1:{port}/thread", this.environment.getProperty("local.server.port"))
			.retrieve()
			.bodyToMono(String.class)
			.block();
		Assert.state(thread.startsWith("eventloop-reactor-http-"), "The request was served by " + thread);
		Assert.state(
				Thread.getAllStackTraces().keySet().stream().anyMatch((loop) -> loop.getName().startsWith("eventloop-lettuce-")),
				"No loop of Lettuce's group has started");
	}

}
