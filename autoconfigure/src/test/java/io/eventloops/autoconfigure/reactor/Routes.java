package io.eventloops.autoconfigure.reactor;

import java.util.Map;
import java.util.concurrent.CompletableFuture;

import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.reactive.handler.SimpleUrlHandlerMapping;
import org.springframework.web.reactive.socket.WebSocketHandler;

/**
 * Handlers that answer with the threads they ran on.
 */
@Configuration(proxyBeanMethods = false)
class Routes {

	final CompletableFuture<Void> streamCancelled = new CompletableFuture<>();

	final Sinks.One<String> answer = Sinks.one();

	@Bean
	RouterFunction<ServerResponse> threadRoutes(ObjectProvider<WebClient.Builder> builder) {
		return RouterFunctions.route()
			.GET("/thread", (request) -> ServerResponse.ok().bodyValue(thread()))
			.GET("/later", (request) -> ServerResponse.ok().body(this.answer.asMono(), String.class))
			.GET("/call/created", (request) -> call(WebClient.create(), request))
			.GET("/call/built", (request) -> call(builder.getObject().build(), request))
			.POST("/echo",
					(request) -> ServerResponse.ok().body(request.bodyToFlux(DataBuffer.class), DataBuffer.class))
			.GET("/events",
					(request) -> ServerResponse.ok()
						.contentType(MediaType.TEXT_EVENT_STREAM)
						.body(Flux.just(thread(), "second")
							.concatWith(Flux.never())
							.doOnCancel(() -> this.streamCancelled.complete(null)), String.class))
			.build();
	}

	@Bean
	SimpleUrlHandlerMapping webSocketRoute() {
		WebSocketHandler echo = (session) -> session
			.send(session.receive().map((text) -> session.textMessage(text.getPayloadAsText() + " " + thread())));
		return new SimpleUrlHandlerMapping(Map.of("/socket", echo), -2);
	}

	/** Answers with its own thread, a space, and the thread of the outbound call. */
	private static Mono<ServerResponse> call(WebClient client, ServerRequest request) {
		String handler = thread();
		return threadOf(client, request.queryParam("url").orElseThrow())
			.flatMap((outbound) -> ServerResponse.ok().bodyValue(handler + " " + outbound));
	}

	/** On a connection that is not pooled afterwards, so each call opens its own. */
	static Mono<String> threadOf(WebClient client, String url) {
		return client.get()
			.uri(url)
			.header("Connection", "close")
			.exchangeToMono(
					(response) -> response.statusCode().isError() ? response.createError() : Mono.just(thread()));
	}

	static String thread() {
		return Thread.currentThread().getName();
	}

}
