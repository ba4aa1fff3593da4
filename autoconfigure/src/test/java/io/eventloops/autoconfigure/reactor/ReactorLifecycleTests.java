package io.eventloops.autoconfigure.reactor;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.ManagedNioEventLoopGroup;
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
import reactor.netty.Connection;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.tcp.TcpClient;
import reactor.netty.tcp.TcpResources;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.reactive.function.client.WebClient;

import static io.eventloops.autoconfigure.reactor.WebApplication.PATIENCE;
import static io.eventloops.autoconfigure.reactor.WebApplication.threadOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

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
	void closingEitherOfTwoContextsBreaksNoCallOfTheOther(boolean closeFirst) throws Exception {
		ManagedEventLoopGroup shared;
		try (WebApplication first = WebApplication.startOnGroup("first");
				WebApplication second = WebApplication.startOnGroup("second");
				LogCapture log = new LogCapture()) {
			shared = first.groups().group("first");
			WebApplication survivor = closeFirst ? second : first;
			String url = "http://localhost:" + survivor.port();
			List<CompletableFuture<String>> inFlight = Stream.of(WebClient.create(), survivor.bootsClient())
				.map((client) -> client.get().uri(url + "/later").retrieve().bodyToMono(String.class).toFuture())
				.toList();
			Connection tcp = TcpClient.create().host("localhost").port(survivor.port()).connectNow(PATIENCE);
			Routes routes = survivor.bean(Routes.class);
			await().atMost(PATIENCE).until(() -> routes.answer.currentSubscriberCount() == 2);
			(closeFirst ? first : second).close();
			routes.answer.tryEmitValue("done");
			assertThat(inFlight).allSatisfy((call) -> assertThat(call).succeedsWithin(PATIENCE).isEqualTo("done"));
			assertThat(tcp.channel().isActive()).isTrue();
			assertThat(threadOf(WebClient.create(), url + "/thread")).startsWith("eventloop-first-");
			assertThat(threadOf(survivor.bootsClient(), url + "/thread"))
				.startsWith(closeFirst ? "eventloop-second-" : "eventloop-first-");
			assertThat(log.containing("WARN")).isEmpty();
		}
		assertThat(shared.isTerminated()).as("closed with the last context").isTrue();
	}

	@Test
	void aStopLeavesTheApplicationsOwnChannelsOnASharedGroup() {
		try (WebApplication app = WebApplication.start("eventloops.integrations.reactor-http.group=default");
				EchoServer own = new EchoServer(app.groups().group("default"), NioServerSocketChannel.class,
						new AlwaysOk())) {
			app.context().stop();
			assertThat(WebApplication.fetch("http://127.0.0.1:" + own.address().getPort())).isEmpty();
		}
	}

	@Test
	void aPoolThatOutlivesItsContextStillResolvesNames() {
		try (ManagedNioEventLoopGroup remoteLoops = new EventLoopGroupBuilder("remote").threads(1).build();
				EchoServer remote = new EchoServer(remoteLoops, NioServerSocketChannel.class, new AlwaysOk())) {
			ConnectionProvider neverReusing = ConnectionProvider.builder("kept")
				.evictionPredicate((connection, use) -> true)
				.build();
			WebClient client = WebClient.builder()
				.clientConnector(new ReactorClientHttpConnector(HttpClient.create(neverReusing)))
				.build();
			String url = "http://localhost:" + remote.address().getPort();
			for (String group : List.of("first", "next")) {
				try (WebApplication app = WebApplication.startOnGroup(group)) {
					assertThat(threadOf(client, url)).startsWith("eventloop-" + group);
				}
				assertThat(threadOf(client, url)).startsWith("reactor-http-");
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
		assertThat(threads).containsExactly("eventloop-reactor-http-0", "eventloop-reactor-http-0");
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
			assertThat(app.groups().all()).hasSize(3)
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
