package io.eventloops.autoconfigure.reactor;

import java.io.IOException;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

import io.eventloops.loop.Transport;
import io.eventloops.testing.LogCapture;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.unix.DomainSocketAddress;
import jdk.net.ExtendedSocketOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import reactor.netty.Connection;
import reactor.netty.http.client.HttpClient;

import org.springframework.boot.reactor.netty.NettyServerCustomizer;

import static io.eventloops.autoconfigure.reactor.WebApplication.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/**
 * What an application wrote for epoll, on the NIO loops of the default group.
 */
@Tag("integration")
@ExtendWith(FreshReactor.class)
@EnabledOnOs({ OS.LINUX, OS.MAC })
class EpollCompatibilityTests {

	private static final List<Integer> KEEP_ALIVE = List.of(301, 61, 7);

	@Test
	void keepAliveOptionsReachTheSocketsOfServerAndClient() {
		CompletableFuture<List<Integer>> accepted = new CompletableFuture<>();
		CompletableFuture<List<Integer>> connected = new CompletableFuture<>();
		try (WebApplication app = start((server) -> server.childOption(EpollChannelOption.TCP_KEEPIDLE, 301)
			.childOption(EpollChannelOption.TCP_KEEPINTVL, 61)
			.childOption(EpollChannelOption.TCP_KEEPCNT, 7)
			.doOnConnection((connection) -> accepted.complete(keepAliveOf(connection))))) {
			get(HttpClient.create()
				.option(EpollChannelOption.TCP_KEEPIDLE, 301)
				.option(EpollChannelOption.TCP_KEEPINTVL, 61)
				.option(EpollChannelOption.TCP_KEEPCNT, 7)
				.doOnConnected((connection) -> connected.complete(keepAliveOf(connection))), app.url("/thread"));
			assertThat(accepted).succeedsWithin(PATIENCE).isEqualTo(KEEP_ALIVE);
			assertThat(connected).succeedsWithin(PATIENCE).isEqualTo(KEEP_ALIVE);
		}
	}

	/** Read from the kernel, under the JDK's names. */
	private static List<Integer> keepAliveOf(Connection connection) {
		return Stream
			.of(ExtendedSocketOptions.TCP_KEEPIDLE, ExtendedSocketOptions.TCP_KEEPINTERVAL,
					ExtendedSocketOptions.TCP_KEEPCOUNT)
			.map((option) -> connection.channel().config().getOption(NioChannelOption.of(option)))
			.toList();
	}

	@Test
	void reusePortLetsTwoServersShareAPort() {
		NettyServerCustomizer reusePort = (server) -> server.option(EpollChannelOption.SO_REUSEPORT, true);
		try (WebApplication first = start(reusePort);
				WebApplication second = start(reusePort, "server.port=" + first.port())) {
			assertThat(second.port()).isEqualTo(first.port());
			assertThat(second.get("/thread")).startsWith("eventloop-default-");
		}
	}

	@Test
	void anOptionThatOnlyEpollHasIsLogged() {
		try (WebApplication app = WebApplication.start(); LogCapture log = new LogCapture()) {
			get(HttpClient.create().option(EpollChannelOption.TCP_USER_TIMEOUT, 9000), app.url("/thread"));
			assertThat(log.containing("TCP_USER_TIMEOUT")).singleElement().asString().startsWith("WARN");
		}
	}

	@Test
	void aGroupOnEpollHasEveryOption() {
		assumeTrue(Transport.EPOLL.isAvailable(), "needs the native library");
		CompletableFuture<Integer> timeout = new CompletableFuture<>();
		try (WebApplication app = WebApplication.startOnGroup("web", "eventloops.groups.web.transport=epoll")) {
			assertThat(get(
					HttpClient.create()
						.option(EpollChannelOption.TCP_USER_TIMEOUT, 9000)
						.doOnConnected((connection) -> timeout
							.complete(connection.channel().config().getOption(EpollChannelOption.TCP_USER_TIMEOUT))),
					app.url("/thread")))
				.startsWith("eventloop-web-");
			assertThat(timeout).isCompletedWithValue(9000);
		}
	}

	@Test
	void nettysDomainSocketAddressIsServedAndReplacesAStaleFile(@TempDir Path directory) throws IOException {
		Path file = Files.createFile(directory.resolve("s"));
		assertServes(new DomainSocketAddress(file.toFile()));
		assertThat(file).doesNotExist();
	}

	@Test
	void theJdksDomainSocketAddressIsServed(@TempDir Path directory) {
		assertServes(UnixDomainSocketAddress.of(directory.resolve("s")));
	}

	private static void assertServes(SocketAddress address) {
		try (WebApplication app = start((server) -> server.bindAddress(() -> address))) {
			HttpClient client = HttpClient.create().remoteAddress(() -> address);
			assertThat(get(client, "/thread")).startsWith("eventloop-default-");
			assertThat(get(client, "/thread")).as("on the pooled connection").startsWith("eventloop-default-");
		}
	}

	@Test
	void anAbstractDomainSocketFailsAndNamesTheSetting() {
		assertThatException()
			.isThrownBy(() -> start((server) -> server.bindAddress(() -> new DomainSocketAddress("\0eventloops"))))
			.withStackTraceContaining("needs a group with transport: epoll");
	}

	private static WebApplication start(NettyServerCustomizer customizer, String... properties) {
		return WebApplication.start((beans) -> beans.registerBean(NettyServerCustomizer.class, () -> customizer),
				properties);
	}

	private static String get(HttpClient client, String url) {
		return client.get().uri(url).responseContent().aggregate().asString().block(PATIENCE);
	}

}
