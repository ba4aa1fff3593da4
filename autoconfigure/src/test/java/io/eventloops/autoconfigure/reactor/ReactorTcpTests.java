package io.eventloops.autoconfigure.reactor;

import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

import io.eventloops.actuate.IntegrationStatus;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.ManagedNioEventLoopGroup;
import io.eventloops.testing.DnsServer;
import io.eventloops.testing.EchoServer;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.r2dbc.spi.ConnectionFactories;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.tcp.TcpClient;
import reactor.netty.tcp.TcpResources;
import reactor.netty.tcp.TcpServer;

import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.rsocket.autoconfigure.RSocketMessagingAutoConfiguration;
import org.springframework.boot.rsocket.autoconfigure.RSocketServerAutoConfiguration;
import org.springframework.boot.rsocket.autoconfigure.RSocketStrategiesAutoConfiguration;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.messaging.handler.annotation.MessageMapping;
import org.springframework.messaging.rsocket.RSocketRequester;
import org.springframework.stereotype.Controller;

import static io.eventloops.autoconfigure.reactor.WebApplication.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

@Tag("integration")
class ReactorTcpTests {

	private static final String OURS = "eventloop-reactor-tcp-";

	private static WebApplication app;

	private static int rsocketPort;

	@BeforeAll
	static void start() {
		WebApplication.resetReactor();
		app = WebApplication.start(RSocket.class, "eventloops.threads=1", "spring.rsocket.server.port=0",
				"spring.rsocket.server.address=127.0.0.1");
		rsocketPort = app.context().getEnvironment().getRequiredProperty("local.rsocket.server.port", Integer.class);
	}

	@AfterAll
	static void stop() {
		app.close();
		WebApplication.resetReactor();
	}

	@Test
	void theRSocketServerRunsWithTheWebServerAndTheRequesterApart() {
		assertThat(askRSocket().block(PATIENCE)).isEqualTo("eventloop-reactor-http-0 " + OURS + "0");
		assertThat(app.status("reactor-tcp")).isEqualTo(IntegrationStatus.wired("reactor-tcp"));
	}

	@Test
	void aCallThatAWebLoopWaitsForCompletes() {
		try (ManagedNioEventLoopGroup remote = new EventLoopGroupBuilder("remote").threads(1).build();
				EchoServer echo = new EchoServer(remote)) {
			Future<String> answer = app.groups()
				.group("reactor-http")
				.submit(() -> echo(TcpClient.create().remoteAddress(echo::address)).toFuture().get());
			assertThat(answer).succeedsWithin(PATIENCE).isEqualTo("hello " + OURS + "0");
		}
	}

	@Test
	void aClientThatInsistsOnNioGetsIt() {
		CompletableFuture<Channel> channel = new CompletableFuture<>();
		try (DnsServer dns = new DnsServer(); EchoServer echo = new EchoServer(app.groups().group("default"))) {
			assertThat(echo(TcpClient.create()
				.resolver(dns::serve)
				.runOn(TcpResources.get(), false)
				.host("nio.test")
				.port(echo.address().getPort())
				.doOnConnected((connection) -> channel.complete(connection.channel()))).block(PATIENCE))
				.startsWith("hello");
			assertThat(channel.join()).isInstanceOf(NioSocketChannel.class);
		}
	}

	@Test
	void namesAreResolvedOverDns() {
		try (DnsServer dns = new DnsServer(); EchoServer echo = new EchoServer(app.groups().group("default"))) {
			TcpClient client = TcpClient.create().resolver(dns::serve).host("db.test").port(echo.address().getPort());
			assertThat(echo(client).block(PATIENCE)).startsWith("hello " + OURS);
			assertThat(dns.questions()).containsExactly("db.test.");
		}
	}

	@Test
	void anR2dbcDriverRunsOnTheGroup() {
		byte[] fields = "SFATAL\0C28000\0Mnot today\0\0".getBytes(StandardCharsets.US_ASCII);
		DisposableServer database = TcpServer.create()
			.runOn(app.bean(ReactorResourceFactory.class).getLoopResources())
			.host("127.0.0.1")
			.handle((in, out) -> out.send(in.receive()
				.map((startup) -> Unpooled.buffer().writeByte('E').writeInt(4 + fields.length).writeBytes(fields))))
			.bindNow();
		try {
			String refusal = Mono
				.from(ConnectionFactories.get("r2dbc:postgresql://u:p@127.0.0.1:" + database.port() + "/db").create())
				.map(Object::toString)
				.onErrorResume((ex) -> Mono.just(ex.getMessage() + " " + Routes.thread()))
				.block(PATIENCE);
			assertThat(refusal).contains("not today " + OURS);
		}
		finally {
			database.disposeNow();
		}
	}

	private static Mono<String> echo(TcpClient client) {
		return client.connect()
			.flatMap((connection) -> connection.outbound()
				.sendString(Mono.just("hello"))
				.then()
				.then(connection.inbound().receive().asString().next())
				.map((text) -> text + " " + Routes.thread())
				.doFinally((signal) -> connection.dispose()));
	}

	private static Mono<String> askRSocket() {
		RSocketRequester requester = RSocketRequester.builder().tcp("127.0.0.1", rsocketPort);
		return requester.route("thread")
			.retrieveMono(String.class)
			.map((server) -> server + " " + Routes.thread())
			.doFinally((signal) -> requester.dispose());
	}

	@Controller
	@ImportAutoConfiguration({ RSocketServerAutoConfiguration.class, RSocketStrategiesAutoConfiguration.class,
			RSocketMessagingAutoConfiguration.class })
	static class RSocket {

		@MessageMapping("thread")
		String thread() {
			return Routes.thread();
		}

	}

}
