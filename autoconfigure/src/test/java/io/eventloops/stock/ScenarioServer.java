package io.eventloops.stock;

import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

import io.netty.channel.Channel;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.http.MediaType;
import org.springframework.util.ClassUtils;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.reactive.handler.SimpleUrlHandlerMapping;
import org.springframework.web.reactive.socket.WebSocketHandler;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The WebFlux application that scenarios run, and ways to talk to it without Netty.
 */
@EnableAutoConfiguration
class ScenarioServer {

	static final Duration PATIENCE = Duration.ofSeconds(30);

	private final BlockingQueue<Channel> accepted = new LinkedBlockingQueue<>();

	private final ConfigurableApplicationContext context;

	ScenarioServer(ConfigurableApplicationContext context) {
		this.context = context;
	}

	static ScenarioServer start(String[] arguments, Class<?>... sources) {
		ScenarioServer server = new SpringApplicationBuilder(ScenarioServer.class).sources(sources)
			.properties("server.http2.enabled=true", "spring.reactor.netty.shutdown-quiet-period=0")
			.run(arguments)
			.getBean(ScenarioServer.class);
		// Two runs on Reactor's own loops would agree on everything.
		boolean starter = ClassUtils.isPresent("io.eventloops.loop.Transport", null);
		assertThat(get(WebClient.create(), server.url("/thread"))).startsWith(starter ? "eventloop-" : "reactor-http-");
		return server;
	}

	@Bean
	NettyServerCustomizer rememberConnections() {
		return (server) -> server.doOnChannelInit((observer, channel, address) -> this.accepted.add(channel));
	}

	@Bean
	RouterFunction<ServerResponse> routes() {
		return RouterFunctions.route()
			.GET("/hello", (request) -> ServerResponse.ok().bodyValue("hello"))
			.GET("/thread", (request) -> ServerResponse.ok().bodyValue(Thread.currentThread().getName()))
			.GET("/never", (request) -> Mono.never())
			.GET("/events",
					(request) -> ServerResponse.ok()
						.contentType(MediaType.TEXT_EVENT_STREAM)
						.body(Flux.just("first").concatWith(Flux.never()), String.class))
			.POST("/echo", (request) -> request.bodyToMono(String.class).flatMap(ServerResponse.ok()::bodyValue))
			.build();
	}

	@Bean
	SimpleUrlHandlerMapping webSocketRoute() {
		WebSocketHandler echo = (session) -> session
			.send(session.receive().map((message) -> session.textMessage(message.getPayloadAsText())));
		return new SimpleUrlHandlerMapping(Map.of("/socket", echo), -2);
	}

	ConfigurableApplicationContext context() {
		return this.context;
	}

	int port() {
		return ((WebServerApplicationContext) this.context).getWebServer().getPort();
	}

	String url(String path) {
		return "http://localhost:" + port() + path;
	}

	/** Returns once the server has accepted the connection. */
	RawClient connect() throws Exception {
		this.accepted.clear();
		Socket socket = new Socket(InetAddress.getLoopbackAddress(), port());
		socket.setSoTimeout((int) PATIENCE.toMillis());
		socket.setTcpNoDelay(true);
		return new RawClient(socket,
				Objects.requireNonNull(this.accepted.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS)));
	}

	static String get(WebClient client, String url) {
		return client.get().uri(url).retrieve().bodyToMono(String.class).block(PATIENCE);
	}

}
