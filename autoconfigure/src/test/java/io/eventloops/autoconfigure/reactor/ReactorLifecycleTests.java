package io.eventloops.autoconfigure.reactor;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.ManagedNioEventLoopGroup;
import io.eventloops.testing.DnsServer;
import io.eventloops.testing.EchoServer;
import io.eventloops.testing.LogCapture;
import io.netty.channel.Channel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.EventExecutor;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.client.HttpClient;
import reactor.netty.tcp.TcpClient;
import reactor.netty.tcp.TcpResources;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.reactive.function.client.WebClient;

import static io.eventloops.autoconfigure.reactor.WebApplication.PATIENCE;
import static io.eventloops.autoconfigure.reactor.WebApplication.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

@Tag("integration")
@ExtendWith(FreshReactor.class)
class ReactorLifecycleTests {

	@Test
	void anApplicationServesAndCallsOutAfterAPauseAndAfterAStop() {
		try (WebApplication app = WebApplication.startOnGroup("web"); LogCapture log = new LogCapture()) {
			WebClient early = app.bootsClient();
			assertServesAndCallsOut(app, "web");
			app.context().pause();
			app.context().restart();
			assertServesAndCallsOut(app, "web");
			app.context().stop();
			assertThat(app.bean(ReactorResourceFactory.class).isRunning()).isFalse();
			app.context().start();
			assertServesAndCallsOut(app, "web");
			assertThat(threadOf(early, app.url("/thread"))).startsWith("eventloop-web-");
			assertThat(log.containing("WARN")).isEmpty();
		}
	}

	@Test
	void stoppingClosesPooledConnections() {
		CompletableFuture<Channel> pooled = new CompletableFuture<>();
		try (WebApplication app = WebApplication.start();
				EchoServer remote = new EchoServer(app.groups().group("default"), NioServerSocketChannel.class,
						new AlwaysOk())) {
			HttpClient.create()
				.doOnConnected((connection) -> pooled.complete(connection.channel()))
				.get()
				.uri("http://127.0.0.1:" + remote.address().getPort())
				.responseContent()
				.blockLast(PATIENCE);
			assertThat(pooled.join().isActive()).isTrue();
			app.context().stop();
			assertThat(pooled.join().closeFuture()).succeedsWithin(PATIENCE);
		}
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void closingEitherOfTwoContextsLeavesTheOtherWorking(boolean closeFirst) {
		try (WebApplication first = WebApplication.startOnGroup("first");
				WebApplication second = WebApplication.startOnGroup("second");
				LogCapture log = new LogCapture()) {
			assertServesAndCallsOut(first, "first");
			assertServesAndCallsOut(second, "second");
			WebApplication survivor = closeFirst ? second : first;
			WebApplication leaver = closeFirst ? first : second;
			String group = closeFirst ? "second" : "first";
			// Leaves a connection on the leaver's loops in the JVM-wide pool.
			Mono<String> pooled = WebClient.create()
				.get()
				.uri(survivor.url("/thread"))
				.retrieve()
				.bodyToMono(String.class);
			assertThat(leaver.groups().groupFor(IntegrationKind.REACTOR_HTTP).submit(pooled::toFuture))
				.succeedsWithin(PATIENCE)
				.satisfies((call) -> assertThat(call).succeedsWithin(PATIENCE));
			leaver.close();
			assertThat(pooled.block(PATIENCE)).startsWith("eventloop-" + group);
			assertServesAndCallsOut(survivor, group);
			assertThat(threadOf(WebClient.create(), "http://localhost:" + survivor.port() + "/thread"))
				.startsWith("eventloop-" + group);
			assertThat(log.containing("WARN")).isEmpty();
		}
	}

	@Test
	void aClientThatOutlivesItsContextStillResolvesNames() {
		try (DnsServer dns = new DnsServer();
				ManagedNioEventLoopGroup remoteLoops = new EventLoopGroupBuilder("remote").threads(1).build();
				EchoServer remote = new EchoServer(remoteLoops, NioServerSocketChannel.class, new AlwaysOk())) {
			WebClient client;
			try (WebApplication app = WebApplication.start()) {
				client = WebClient.builder()
					.clientConnector(new ReactorClientHttpConnector(HttpClient.newConnection().resolver(dns::serve)))
					.build();
			}
			int port = remote.address().getPort();
			assertThat(threadOf(client, "http://between.test:" + port)).startsWith("reactor-http-");
			try (WebApplication app = WebApplication.startOnGroup("next")) {
				assertThat(threadOf(client, "http://next.test:" + port)).startsWith("eventloop-next-");
			}
		}
	}

	@Test
	void reactorsCachedResolversOutliveTheContextThatFirstUsedThem() {
		try (ManagedNioEventLoopGroup remoteLoops = new EventLoopGroupBuilder("remote").threads(1).build();
				EchoServer remote = new EchoServer(remoteLoops)) {
			// From the hosts file, but through the resolver's loop all the same.
			Supplier<TcpClient> plain = () -> TcpClient.newConnection()
				.remoteAddress(() -> InetSocketAddress.createUnresolved("localhost", remote.address().getPort()));
			for (int restart = 0; restart < 2; restart++) {
				try (WebApplication app = WebApplication.start("spring.main.web-application-type=none")) {
					for (TcpClient client : List.of(plain.get(), plain.get().runOn(TcpResources.get()))) {
						Connection connection = client.connectNow(PATIENCE);
						assertThat(app.groups().group("reactor-tcp")).contains(connection.channel().eventLoop());
						connection.dispose();
					}
				}
			}
		}
	}

	@Test
	void aBeanCanCallOutAsItIsCreatedAndAsItIsDestroyed() {
		List<String> threads = new ArrayList<>();
		try (ManagedNioEventLoopGroup remoteLoops = new EventLoopGroupBuilder("remote").threads(1).build();
				EchoServer remote = new EchoServer(remoteLoops, NioServerSocketChannel.class, new AlwaysOk())) {
			Runnable call = () -> threads
				.add(threadOf(WebClient.create(), "http://127.0.0.1:" + remote.address().getPort()));
			WebApplication.start((beans) -> beans.registerBean(DisposableBean.class, () -> {
				call.run();
				return call::run;
			}), "spring.main.web-application-type=none", "eventloops.threads=1").close();
		}
		assertThat(threads).containsExactly("eventloop-default-0", "eventloop-default-0");
	}

	@Test
	void aTcpClientCalledFromAWebLoopRunsInThatLoopsContext() {
		try (WebApplication first = WebApplication.start(); WebApplication second = WebApplication.start()) {
			for (WebApplication app : List.of(first, second)) {
				assertThat(
						app.groups().group("default").submit(() -> TcpResources.get().onClient(true).next().parent()))
					.succeedsWithin(PATIENCE)
					.isSameAs(app.groups().group("reactor-tcp"));
			}
		}
	}

	@Test
	void clientsStillWorkWhenOneLoopOfTheGroupHasEnded() {
		try (WebApplication app = WebApplication.start("spring.main.web-application-type=none",
				"eventloops.threads=2")) {
			ManagedEventLoopGroup group = app.groups().group("reactor-tcp");
			EventExecutor ended = group.iterator().next();
			assertThat(ended.shutdownGracefully(0, 0, TimeUnit.SECONDS)).succeedsWithin(PATIENCE);
			assertThat(TcpResources.get().onClient(true).submit(Routes::thread)).succeedsWithin(PATIENCE)
				.isEqualTo("eventloop-reactor-tcp-1");
		}
	}

	@Test
	void aGroupThatNothingUsesHasNoThread() {
		try (WebApplication app = WebApplication.start("spring.main.web-application-type=none")) {
			assertThat(app.groups().all()).hasSize(2)
				.flatMap(ManagedEventLoopGroup::monitors)
				.allMatch((loop) -> loop.thread() == null);
		}
	}

	private static void assertServesAndCallsOut(WebApplication app, String group) {
		String ours = "eventloop-" + group + "-\\d";
		assertThat(app.get("/call/created?url=http://localhost:" + app.port() + "/thread")).matches(ours + " " + ours);
		assertThat(threadOf(app.bootsClient(), app.url("/thread"))).matches(ours);
	}

}
