package io.eventloops.stock;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.unix.DomainSocketAddress;
import io.netty.channel.unix.UnixChannel;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.HttpResources;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.tcp.TcpClient;
import reactor.netty.tcp.TcpResources;
import reactor.netty.tcp.TcpServer;

import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.util.function.ThrowingConsumer;
import org.springframework.web.client.RestClient;
import org.springframework.web.reactive.function.client.WebClient;

import static io.eventloops.stock.Observations.observe;
import static io.eventloops.stock.Observations.observeFailure;
import static io.eventloops.stock.ScenarioServer.PATIENCE;
import static io.eventloops.stock.ScenarioServer.get;
import static org.awaitility.Awaitility.await;

/**
 * What Reactor Netty's clients see: protocols, pools, retries, sockets, errors and
 * meters.
 */
final class ClientTraffic {

	private ClientTraffic() {
	}

	static void run(ScenarioServer server) throws Exception {
		protocols(server);
		pools(server);
		sockets(server);
		failures(server, "WebClient.create()", WebClient.create());
		failures(server, "WebClient.Builder", server.context().getBean(WebClient.Builder.class).build());
		meters(server);
	}

	private static void protocols(ScenarioServer server) {
		observe("HTTP/2",
				HttpClient.create()
					.protocol(HttpProtocol.H2C)
					.get()
					.uri(server.url("/hello"))
					.responseSingle((response, body) -> body.asString().map((text) -> response.version() + " " + text))
					.block(PATIENCE));
		observe("WebSocket", HttpClient.create()
			.websocket()
			.uri(server.url("/socket"))
			.handle((in, out) -> out.sendString(Flux.just("a", "b")).then().thenMany(in.receive().asString().take(2)))
			.collectList()
			.block(PATIENCE));
		observe("RestClient",
				server.context()
					.getBean(RestClient.Builder.class)
					.build()
					.get()
					.uri(server.url("/hello"))
					.retrieve()
					.body(String.class));
	}

	private static void pools(ScenarioServer server) {
		observe("the pools",
				Stream
					.of(HttpResources.get(), TcpResources.get(),
							server.context().getBean(ReactorResourceFactory.class).getConnectionProvider())
					.map((pool) -> pool.name() + " " + pool.maxConnections())
					.toList());
		ConnectionProvider pool = ConnectionProvider.builder("one")
			.maxConnections(1)
			.pendingAcquireTimeout(Duration.ofMillis(50))
			.build();
		Set<Channel> used = ConcurrentHashMap.newKeySet();
		HttpClient client = HttpClient.create(pool)
			.doOnRequest((request, connection) -> used.add(connection.channel()));
		CompletableFuture<String> streaming = new CompletableFuture<>();
		client.get()
			.uri(server.url("/events"))
			.responseContent()
			.asString()
			.subscribe(streaming::complete, streaming::completeExceptionally);
		streaming.join();
		observeFailure("an exhausted pool", () -> client.get().uri(server.url("/hello")).response().block(PATIENCE));
		observe("connections of an exhausted pool", used.size());
	}

	private static void sockets(ScenarioServer server) throws Exception {
		TcpClient client = TcpClient.newConnection().host("localhost").port(server.port());
		Map<String, TcpClient> clients = Map.of("a TCP client", client, "a client with options for epoll",
				client.option(EpollChannelOption.TCP_USER_TIMEOUT, 7000).option(EpollChannelOption.TCP_KEEPIDLE, 7),
				"a client that insists on NIO", client.runOn(TcpResources.get(), false));
		for (Map.Entry<String, TcpClient> entry : clients.entrySet()) {
			Channel channel = entry.getValue().connectNow(PATIENCE).channel();
			observe(entry.getKey(), ServerTraffic.describeSocket(channel) + channel.pipeline().names()
					+ channel.eventLoop().submit(ServerTraffic::describeThread).get());
			channel.close().sync();
		}
		try (RawClient request = server.connect()) {
			EventLoop loop = request.serverSide().eventLoop();
			Connection outbound = loop
				.submit(() -> HttpClient.newConnection()
					.get()
					.uri(server.url("/events"))
					.responseConnection((response, connection) -> Mono.just(connection))
					.next()
					.toFuture())
				.get()
				.get();
			observe("a call from a handler stays on its loop", outbound.channel().eventLoop().equals(loop));
		}
		boolean isNative = client.connectNow(PATIENCE).channel() instanceof UnixChannel;
		String path = ProcessHandle.current().pid() + ".socket";
		SocketAddress address = isNative ? new DomainSocketAddress(path) : UnixDomainSocketAddress.of(path);
		DisposableServer local = TcpServer.create().bindAddress(() -> address).bindNow();
		Channel channel = TcpClient.newConnection().remoteAddress(() -> address).connectNow(PATIENCE).channel();
		observe("a domain socket",
				List.of(local.channel().getClass(), channel.getClass(), channel.remoteAddress().getClass()));
		local.disposeNow();
	}

	private static void failures(ScenarioServer server, String name, WebClient client) throws Exception {
		try (Socket unlistening = new Socket()) {
			unlistening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
			observeFailure(name + " is refused", () -> get(client, "http://127.0.0.1:" + unlistening.getLocalPort()));
		}
		failAfterRequest(name + " is closed on", client, Socket::close);
		failAfterRequest(name + " is reset", client, (socket) -> socket.setSoLinger(true, 0));
		failAfterRequest(name + " gets half a body", client, (socket) -> socket.getOutputStream()
			.write("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf".getBytes(StandardCharsets.US_ASCII)));
		observe(name + " after failures", get(client, server.url("/hello")));
	}

	private static void failAfterRequest(String name, WebClient client, ThrowingConsumer<Socket> fault)
			throws Exception {
		try (ServerSocket listener = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
			CompletableFuture<String> call = client.get()
				.uri("http://127.0.0.1:" + listener.getLocalPort())
				.retrieve()
				.bodyToMono(String.class)
				.toFuture();
			try (Socket socket = listener.accept()) {
				String head = new RawClient(socket, null).readThrough("\r\n\r\n");
				observe(name + ": its request", head.replaceAll(":\\d+", ""));
				fault.accept(socket);
			}
			observeFailure(name, () -> call.get(PATIENCE.toSeconds(), TimeUnit.SECONDS));
			listener.setSoTimeout(1);
			observeFailure(name + ": waiting for a retry", listener::accept);
		}
	}

	private static void meters(ScenarioServer server) {
		HttpClient.create()
			.metrics(true, Function.identity())
			.get()
			.uri(server.url("/hello"))
			.responseContent()
			.blockLast(PATIENCE);
		MeterRegistry registry = server.context().getBean(MeterRegistry.class);
		await().atMost(PATIENCE).until(() -> registry.find("reactor.netty.http.client.response.time").meter() != null);
		observe("meters and their tags",
				registry.getMeters()
					.stream()
					.map(Meter::getId)
					.filter((id) -> id.getName().matches("(reactor|http|executor)\\..*"))
					.map((id) -> id.getName() + id.getTags().stream().map((tag) -> tag.getKey()).toList())
					.distinct()
					.sorted()
					.toList());
	}

}
