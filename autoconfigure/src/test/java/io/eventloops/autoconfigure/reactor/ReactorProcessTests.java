package io.eventloops.autoconfigure.reactor;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.ManagedNioEventLoopGroup;
import io.eventloops.stock.ForkedApplication;
import io.eventloops.testing.EchoServer;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.devtools.restart.Restarter;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;

import static io.eventloops.autoconfigure.reactor.WebApplication.PATIENCE;
import static io.eventloops.autoconfigure.reactor.WebApplication.fetch;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Whole applications, with every auto-configuration that their class path has.
 */
class ReactorProcessTests {

	private static final String OTHERS = "grpc|redis|lettuce|rsocket|r2dbc|prometheus|testsuite";

	private static final String SERVLETS = "|tomcat|webmvc|servlet";

	private static final String DEVTOOLS = "|devtools";

	private static final String PORT = "started on port (\\d+)";

	@TempDir
	Path directory;

	@Test
	@Tag("integration")
	@DisabledOnOs(value = OS.WINDOWS, disabledReason = "has no SIGTERM")
	void aRequestInFlightFinishesOnSigtermAndTheProcessEnds() throws Exception {
		try (ForkedApplication app = new ForkedApplication(this.directory, Server.class,
				OTHERS + SERVLETS + DEVTOOLS)) {
			String url = "http://127.0.0.1:" + app.awaitOutput(PORT, 1);
			app.awaitOutput("(Started) ", 1);
			CompletableFuture<String> answer = CompletableFuture.supplyAsync(() -> fetch(url + "/held"));
			app.awaitOutput("(holding)", 1);
			app.terminate();
			app.awaitOutput("(Commencing) graceful shutdown", 1);
			app.sendLine();
			assertThat(answer).succeedsWithin(PATIENCE).isEqualTo("finished");
			long answered = System.nanoTime();
			assertThat(app.awaitExit()).isEqualTo(128 + 15);
			System.out.println("Ended " + Duration.ofNanos(System.nanoTime() - answered) + " after the answer");
			assertThat(app.output()).doesNotContain("WARN ", "ERROR ");
		}
	}

	@Test
	@Tag("integration")
	void anApplicationServesAndCallsOutAfterADevtoolsRestart() throws Exception {
		try (ForkedApplication app = new ForkedApplication(this.directory, Server.class, OTHERS + SERVLETS,
				"--spring.devtools.restart.enabled=false")) {
			for (int start = 1; start <= 2; start++) {
				String url = "http://127.0.0.1:" + app.awaitOutput(PORT, start);
				app.awaitOutput("(Started) ", start);
				assertThat(fetch(url + "/call/created?url=" + url + "/thread"))
					.matches("(eventloop-reactor-http-\\d+) \\1");
				assertThat(fetch(url + "/call/built?url=" + url + "/thread"))
					.matches("(eventloop-reactor-http-\\d+) \\1");
				if (start == 1) {
					fetch(url + "/restart");
				}
			}
			assertThat(app.output()).contains("[restartedMain]").doesNotContain("WARN ", "ERROR ");
		}
	}

	@Test
	void anApplicationWithOnlyAWebClientExitsWhenMainReturns() throws Exception {
		try (ManagedNioEventLoopGroup loops = new EventLoopGroupBuilder("remote").threads(1).build();
				EchoServer remote = new EchoServer(loops, NioServerSocketChannel.class, new AlwaysOk());
				ForkedApplication app = new ForkedApplication(this.directory, Client.class,
						OTHERS + SERVLETS + DEVTOOLS + "|boot-webflux|boot-reactor-netty|web-server",
						"--url=http://127.0.0.1:" + remote.address().getPort())) {
			assertThat(app.awaitOutput("answered on (\\S+)", 1)).startsWith("eventloop-reactor-http-");
			assertThat(app.awaitExit()).isZero();
		}
	}

	@Test
	void springMvcStartsWithoutReactor() throws Exception {
		assertThat(reasonsWithout("|reactor|webflux|webclient")).contains("Tomcat started",
				"reactor-http: Reactor Netty HTTP is not on the class path",
				"reactor-tcp: Reactor Netty is not on the class path");
	}

	@Test
	void anApplicationWithNoWebServerStartsWithoutReactor() throws Exception {
		assertThat(reasonsWithout(SERVLETS + "|reactor|web|http|restclient"))
			.contains("reactor-tcp: Reactor Netty is not on the class path");
	}

	@Test
	void anApplicationStartsWithReactorNettyCoreAlone() throws Exception {
		assertThat(reasonsWithout(SERVLETS + "|boot-reactor-netty|web|reactor-netty-http|boot-http|restclient"))
			.contains("reactor-http: Reactor Netty HTTP is not on the class path", "reactor-tcp: wired");
	}

	@Test
	void anApplicationStartsWithReactorNettyHttpButNoSpringWeb() throws Exception {
		assertThat(reasonsWithout(SERVLETS + "|boot-reactor-netty|web|boot-http|restclient"))
			.contains("reactor-http: wired", "reactor-tcp: wired");
	}

	private String reasonsWithout(String jars) throws Exception {
		try (ForkedApplication app = new ForkedApplication(this.directory, Bare.class, OTHERS + DEVTOOLS + jars)) {
			assertThat(app.awaitExit()).as(app.output()).isZero();
			return app.output();
		}
	}

	@EnableAutoConfiguration
	@Import(Routes.class)
	static class Server {

		public static void main(String[] arguments) {
			SpringApplication.run(Server.class, arguments);
		}

		@Bean
		RouterFunction<ServerResponse> processRoutes() {
			return RouterFunctions.route().GET("/held", (request) -> Mono.fromCallable(() -> {
				System.out.println("holding");
				return System.in.read();
			}).subscribeOn(Schedulers.boundedElastic()).then(ServerResponse.ok().bodyValue("finished")))
				.GET("/restart", (request) -> {
					new Thread(() -> Restarter.getInstance().restart()).start();
					return ServerResponse.ok().build();
				})
				.build();
		}

	}

	@EnableAutoConfiguration
	static class Client {

		public static void main(String[] arguments) {
			ConfigurableApplicationContext context = new SpringApplicationBuilder(Client.class)
				.web(WebApplicationType.NONE)
				.run(arguments);
			WebClient client = context.getBean(WebClient.Builder.class).build();
			System.out
				.println("answered on " + Routes.threadOf(client, context.getEnvironment().getProperty("url")).block());
		}

	}

	@EnableAutoConfiguration
	static class Bare {

		public static void main(String[] arguments) {
			try (ConfigurableApplicationContext context = SpringApplication.run(Bare.class, arguments)) {
				for (IntegrationKind kind : IntegrationKind.values()) {
					String reason = context.getBean(GroupRegistry.class).skipReason(kind);
					System.out.println(kind + ": " + Objects.requireNonNullElse(reason, "wired"));
				}
			}
		}

	}

}
