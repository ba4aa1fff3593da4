package io.eventloops.autoconfigure.reactor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.stream.Stream;

import io.eventloops.actuate.EventLoopsEndpoint;
import io.eventloops.actuate.IntegrationStatus;
import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.monitoring.EventLoopsEndpointAutoConfiguration;
import reactor.netty.http.HttpResources;
import reactor.netty.tcp.TcpResources;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.actuate.autoconfigure.endpoint.EndpointAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.http.client.autoconfigure.HttpClientAutoConfiguration;
import org.springframework.boot.http.client.autoconfigure.reactive.ReactiveHttpClientAutoConfiguration;
import org.springframework.boot.http.codec.autoconfigure.CodecsAutoConfiguration;
import org.springframework.boot.reactor.netty.autoconfigure.NettyReactiveWebServerAutoConfiguration;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.boot.webclient.autoconfigure.WebClientAutoConfiguration;
import org.springframework.boot.webflux.autoconfigure.HttpHandlerAutoConfiguration;
import org.springframework.boot.webflux.autoconfigure.WebFluxAutoConfiguration;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.web.reactive.function.client.WebClient;

/**
 * A running WebFlux application on loopback, with {@link Routes}.
 */
record WebApplication(ConfigurableApplicationContext context) implements AutoCloseable {

	static final Duration PATIENCE = Duration.ofSeconds(30);

	static WebApplication start(String... properties) {
		return start((context) -> {
		}, properties);
	}

	static WebApplication start(Class<?> configuration, String... properties) {
		return new WebApplication(builder(properties).sources(configuration).run());
	}

	static WebApplication start(ApplicationContextInitializer<GenericApplicationContext> beans, String... properties) {
		return new WebApplication(builder(properties).initializers(beans).run());
	}

	/** Runs reactor-http on a group of this name, which tells its threads apart. */
	static WebApplication startOnGroup(String group, String... properties) {
		return start(Stream
			.concat(Stream.of(properties), Stream.of("eventloops.groups." + group + ".threads=2",
					"eventloops.integrations.reactor-http.group=" + group))
			.toArray(String[]::new));
	}

	private static SpringApplicationBuilder builder(String... properties) {
		return new SpringApplicationBuilder(Base.class).web(WebApplicationType.REACTIVE)
			.registerShutdownHook(false)
			.properties("spring.main.banner-mode=off", "server.address=127.0.0.1", "server.port=0",
					"management.endpoints.web.exposure.include=eventloops")
			.properties(properties);
	}

	/** Returns Reactor's JVM-wide resources to what a new JVM has. */
	static void resetReactor() {
		HttpResources.disposeLoopsAndConnectionsLater(Duration.ZERO, PATIENCE).block(PATIENCE);
		TcpResources.disposeLoopsAndConnectionsLater(Duration.ZERO, PATIENCE).block(PATIENCE);
	}

	/** Asks with the JDK's client, which leaves Reactor's resources alone. */
	static String fetch(String url) {
		try {
			HttpURLConnection connection = (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
			connection.setReadTimeout((int) PATIENCE.toMillis());
			connection.setRequestProperty("Connection", "close");
			try (var body = connection.getInputStream()) {
				return new String(body.readAllBytes(), StandardCharsets.UTF_8);
			}
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	/** Names the thread on which a client gets its answer. */
	static String threadOf(WebClient client, String url) {
		return Routes.threadOf(client, url).block(PATIENCE);
	}

	int port() {
		return ((WebServerApplicationContext) this.context).getWebServer().getPort();
	}

	String url(String path) {
		return "http://127.0.0.1:" + port() + path;
	}

	String get(String path) {
		return fetch(url(path));
	}

	<T> T bean(Class<T> type) {
		return this.context.getBean(type);
	}

	WebClient bootsClient() {
		return bean(WebClient.Builder.class).build();
	}

	GroupRegistry groups() {
		return bean(GroupRegistry.class);
	}

	IntegrationStatus status(String integration) {
		return bean(EventLoopsEndpoint.class).eventLoops().integrations().get(integration);
	}

	@Override
	public void close() {
		this.context.close();
	}

	@Configuration(proxyBeanMethods = false)
	@Import(Routes.class)
	@ImportAutoConfiguration({ NettyReactiveWebServerAutoConfiguration.class, HttpHandlerAutoConfiguration.class,
			WebFluxAutoConfiguration.class, CodecsAutoConfiguration.class, SslAutoConfiguration.class,
			HttpClientAutoConfiguration.class, ReactiveHttpClientAutoConfiguration.class,
			WebClientAutoConfiguration.class, EndpointAutoConfiguration.class, EventLoopsAutoConfiguration.class,
			EventLoopsEndpointAutoConfiguration.class, ReactorHttpAutoConfiguration.class,
			ReactorTcpAutoConfiguration.class, ManagementLoopsAutoConfiguration.class })
	static class Base {

	}

}
