package io.eventloops.benchmark;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;

import io.grpc.BindableService;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.stub.ServerCalls;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.server.HttpServer;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.reactive.handler.SimpleUrlHandlerMapping;
import org.springframework.web.reactive.socket.WebSocketHandler;

/**
 * Adds TLS, HTTP/2, WebSocket, gRPC and R2DBC to the {@link WebApplication}.
 */
@Configuration(proxyBeanMethods = false)
class WebProtocols {

	static final String MESSAGE = "x".repeat(32);

	/** In one broadcast, and in one gRPC stream. */
	static final int MESSAGES = 100;

	@Bean
	DisposableServer tlsServer(HttpHandler handler, ReactorResourceFactory resources, @Value("${tls-port}") int port)
			throws Exception {
		X509Bundle identity = new CertificateBuilder().subject("CN=localhost")
			.setIsCertificateAuthority(true)
			.buildSelfSigned();
		SslContext tls = SslContextBuilder.forServer(identity.toKeyManagerFactory()).build();
		return bind(HttpServer.create().secure((spec) -> spec.sslContext(tls)).port(port), handler, resources);
	}

	@Bean
	DisposableServer http2Server(HttpHandler handler, ReactorResourceFactory resources,
			@Value("${http2-port}") int port) {
		return bind(HttpServer.create().protocol(HttpProtocol.H2C).port(port), handler, resources);
	}

	/** As Boot binds its one server. */
	private static DisposableServer bind(HttpServer server, HttpHandler handler, ReactorResourceFactory resources) {
		return server.host("127.0.0.1")
			.runOn(resources.getLoopResources())
			.handle(new ReactorHttpHandlerAdapter(handler))
			.bindNow();
	}

	/** Greets each session, and answers any frame with a broadcast to all. */
	@Bean
	SimpleUrlHandlerMapping broadcastRoute() {
		Sinks.Many<String> topic = Sinks.unsafe().many().multicast().directBestEffort();
		WebSocketHandler handler = (session) -> session
			.send(topic.asFlux().onBackpressureBuffer().mergeWith(Mono.just(MESSAGE)).map(session::textMessage))
			.and(session.receive().doOnNext((frame) -> {
				for (int i = 0; i < MESSAGES; i++) {
					topic.tryEmitNext(MESSAGE).orThrow();
				}
			}));
		return new SimpleUrlHandlerMapping(Map.of("/broadcast", handler), -2);
	}

	@Bean
	RouterFunction<ServerResponse> databaseRoute(DatabaseClient database) {
		return RouterFunctions.route()
			.GET("/database",
					(request) -> database.sql("select upper($1)")
						.bind(0, "hello")
						.mapValue(String.class)
						.one()
						.flatMap(ServerResponse.ok()::bodyValue))
			.build();
	}

	@Bean
	BindableService grpcService() {
		return () -> ServerServiceDefinition.builder("Benchmark")
			.addMethod(method("Unary", MethodDescriptor.MethodType.UNARY),
					ServerCalls.asyncUnaryCall((request, response) -> {
						response.onNext(MESSAGE);
						response.onCompleted();
					}))
			.addMethod(method("Stream", MethodDescriptor.MethodType.SERVER_STREAMING),
					ServerCalls.asyncServerStreamingCall((request, response) -> {
						for (int i = 0; i < MESSAGES; i++) {
							response.onNext(MESSAGE);
						}
						response.onCompleted();
					}))
			.build();
	}

	private static MethodDescriptor<String, String> method(String name, MethodDescriptor.MethodType type) {
		return MethodDescriptor.newBuilder(new Text(), new Text())
			.setFullMethodName("Benchmark/" + name)
			.setType(type)
			.build();
	}

	private static final class Text implements MethodDescriptor.Marshaller<String> {

		@Override
		public InputStream stream(String value) {
			return new ByteArrayInputStream(value.getBytes(StandardCharsets.UTF_8));
		}

		@Override
		public String parse(InputStream stream) {
			try {
				return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
			}
			catch (IOException ex) {
				throw new UncheckedIOException(ex);
			}
		}

	}

}
