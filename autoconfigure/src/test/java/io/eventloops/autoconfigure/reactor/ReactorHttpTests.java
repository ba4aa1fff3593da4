package io.eventloops.autoconfigure.reactor;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;

import io.eventloops.actuate.IntegrationStatus;
import io.eventloops.testing.DnsServer;
import io.eventloops.testing.LogCapture;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelOption;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.netty.http.Http11SslContextSpec;
import reactor.netty.http.Http2SslContextSpec;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.SslProvider.GenericSslContextSpec;

import org.springframework.boot.http.client.ClientHttpRequestFactoryBuilder;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.web.client.RestClient;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.socket.client.ReactorNettyWebSocketClient;

import static io.eventloops.autoconfigure.reactor.WebApplication.PATIENCE;
import static io.eventloops.autoconfigure.reactor.WebApplication.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

@Tag("integration")
class ReactorHttpTests {

	private static final String OURS = "eventloop-reactor-http-";

	private static WebApplication app;

	@BeforeAll
	static void start() {
		WebApplication.resetReactor();
		try (LogCapture log = new LogCapture()) {
			app = WebApplication.start("eventloops.threads=4", "server.http2.enabled=true");
			assertThat(log.containing("WARN")).isEmpty();
		}
	}

	@AfterAll
	static void stop() {
		app.close();
		WebApplication.resetReactor();
	}

	@Test
	void theServerRunsOnItsGroup() {
		assertThat(app.get("/thread")).startsWith(OURS);
		assertThat(app.status("reactor-http")).isEqualTo(IntegrationStatus.wired("reactor-http"));
	}

	@Test
	void connectionsAreSpreadOverEveryLoop() {
		assertThat(Stream.generate(() -> app.get("/thread")).limit(4)).doesNotHaveDuplicates();
	}

	@Test
	void webClientsRunOnItsGroup() {
		assertThat(threadOf(app.bootsClient(), app.url("/thread"))).startsWith(OURS);
		assertThat(threadOf(WebClient.create(), app.url("/thread"))).startsWith(OURS);
	}

	@Test
	void restClientRunsOnItsGroup() {
		AtomicReference<String> thread = new AtomicReference<>();
		RestClient client = RestClient.builder()
			.requestFactory(ClientHttpRequestFactoryBuilder.reactor()
				.withHttpClientCustomizer((http) -> http.doOnConnected((connection) -> thread.set(Routes.thread())))
				.build())
			.build();
		assertThat(client.get().uri(app.url("/thread")).retrieve().body(String.class)).startsWith(OURS);
		assertThat(thread.get()).startsWith(OURS);
	}

	@ParameterizedTest
	@ValueSource(strings = { "created", "built" })
	void anOutboundCallStaysOnTheLoopOfItsRequest(String client) {
		String path = "/call/" + client + "?url=" + app.url("/thread");
		for (int i = 0; i < 8; i++) {
			String[] threads = app.get(path).split(" ", 2);
			assertThat(threads[1]).startsWith(OURS).isEqualTo(threads[0]);
		}
	}

	@Test
	void aLargeBodyIsEchoedIntact() {
		byte[] body = new byte[4 << 20];
		new Random(1).nextBytes(body);
		assertThat(HttpClient.create()
			.option(ChannelOption.SO_SNDBUF, 64 << 10)
			.post()
			.uri(app.url("/echo"))
			.send(Mono.just(Unpooled.wrappedBuffer(body)))
			.responseContent()
			.aggregate()
			.asByteArray()
			.block(PATIENCE)).isEqualTo(body);
	}

	@Test
	void tlsWorksWithHttp11AndHttp2(@TempDir Path directory) throws Exception {
		X509Bundle identity = new CertificateBuilder().subject("CN=test")
			.addSanIpAddress("127.0.0.1")
			.setIsCertificateAuthority(true)
			.buildSelfSigned();
		Path certificate = Files.writeString(directory.resolve("cert.pem"), identity.getCertificatePEM());
		Path key = Files.writeString(directory.resolve("key.pem"), identity.getPrivateKeyPEM());
		try (WebApplication secure = WebApplication.start("server.http2.enabled=true",
				"server.ssl.certificate=" + certificate.toUri(), "server.ssl.certificate-private-key=" + key.toUri())) {
			String url = secure.url("/thread").replace("http:", "https:");
			Consumer<SslContextBuilder> trust = (tls) -> tls.trustManager(identity.getCertificate());
			GenericSslContextSpec<?> http11 = Http11SslContextSpec.forClient().configure(trust);
			GenericSslContextSpec<?> http2 = Http2SslContextSpec.forClient().configure(trust);
			assertThat(versionAndBody(HttpClient.create().secure((tls) -> tls.sslContext(http11)), url))
				.startsWith("HTTP/1.1 " + OURS);
			assertThat(versionAndBody(
					HttpClient.create().protocol(HttpProtocol.H2).secure((tls) -> tls.sslContext(http2)), url))
				.startsWith("HTTP/2.0 " + OURS);
		}
	}

	@Test
	void webSocketsWork() {
		AtomicReference<String> answer = new AtomicReference<>();
		new ReactorNettyWebSocketClient()
			.execute(URI.create(app.url("/socket").replace("http:", "ws:")),
					(session) -> session.send(Mono.just(session.textMessage("hello")))
						.thenMany(session.receive().take(1))
						.doOnNext((message) -> answer.set(message.getPayloadAsText()))
						.then())
			.block(PATIENCE);
		assertThat(answer.get()).startsWith("hello " + OURS);
	}

	@Test
	void serverSentEventsArriveAndTheServerNoticesWhenTheClientLeaves() {
		List<String> events = app.bootsClient()
			.get()
			.uri(app.url("/events"))
			.retrieve()
			.bodyToFlux(String.class)
			.take(2)
			.collectList()
			.block(PATIENCE);
		assertThat(events.get(0)).startsWith(OURS);
		assertThat(events.get(1)).isEqualTo("second");
		assertThat(app.bean(Routes.class).streamCancelled).succeedsWithin(PATIENCE);
	}

	@Test
	void namesAreResolvedOverDns() {
		try (DnsServer dns = new DnsServer()) {
			HttpClient global = HttpClient.create().resolver(dns::serve);
			HttpClient boots = global.runOn(app.bean(ReactorResourceFactory.class).getLoopResources());
			assertThat(versionAndBody(global, "http://one.test:" + app.port() + "/thread")).contains(OURS);
			assertThat(versionAndBody(boots, "http://two.test:" + app.port() + "/thread")).contains(OURS);
			assertThat(dns.questions()).containsExactly("one.test.", "two.test.");
		}
	}

	@Test
	void aClientKeepsTheLoopsThatItWasGiven() {
		LoopResources own = LoopResources.create("own", 1, true);
		try {
			assertThat(connectingThread(HttpClient.newConnection().runOn(own))).startsWith("own-");
		}
		finally {
			own.disposeLater(Duration.ZERO, PATIENCE).block(PATIENCE);
		}
	}

	@Test
	void noClientShutsTheGroupDown() {
		try (WebApplication own = WebApplication.start()) {
			LoopResources loops = own.bean(ReactorResourceFactory.class).getLoopResources();
			loops.onServer(true).shutdownGracefully();
			loops.onClient(true).shutdownGracefully();
			assertThat(own.groups().group("reactor-http").isShuttingDown()).isFalse();
			assertThat(threadOf(own.bootsClient(), own.url("/thread"))).startsWith(OURS);
		}
	}

	private static String connectingThread(HttpClient client) {
		return client.get()
			.uri(app.url("/thread"))
			.responseSingle((response, body) -> Mono.just(Routes.thread()))
			.block(PATIENCE);
	}

	private static String versionAndBody(HttpClient client, String url) {
		return client.get()
			.uri(url)
			.responseSingle((response, body) -> body.asString().map((text) -> response.version() + " " + text))
			.block(PATIENCE);
	}

}
