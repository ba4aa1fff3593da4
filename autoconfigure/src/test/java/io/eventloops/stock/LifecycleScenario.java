package io.eventloops.stock;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.tcp.TcpClient;
import reactor.netty.tcp.TcpServer;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.reactive.function.client.WebClient;

import static io.eventloops.stock.Observations.observe;
import static io.eventloops.stock.Observations.observeFailure;
import static io.eventloops.stock.RawClient.request;
import static io.eventloops.stock.ScenarioServer.PATIENCE;
import static io.eventloops.stock.ScenarioServer.get;

/**
 * An application with Reactor's system properties, which has a child context, is stopped
 * and started, and ends when {@code main} returns.
 */
final class LifecycleScenario {

	private LifecycleScenario() {
	}

	public static void main(String[] arguments) throws Exception {
		observe("poll descriptors at first", pollDescriptors());
		ScenarioServer server = ScenarioServer.start(Stream
			.concat(Stream.of(arguments),
					Stream.of("--server.shutdown=immediate", "--spring.reactor.netty.shutdown-quiet-period=1s",
							"--management.server.port=0", "--management.server.address=127.0.0.1"))
			.toArray(String[]::new));
		ConfigurableApplicationContext context = server.context();
		observe("loops that serve", ServerTraffic.countLoops(server));
		acceptWhileWorkersAreBusy(server);
		closeChildDuringCall(server);
		stopAndStart(server);
		observeFailure("a port in use", () -> ScenarioServer.start(new String[] { "--server.address=127.0.0.1",
				"--server.port=" + server.port(), "--logging.level.root=off" }));
		TcpClient kept = TcpClient.create(ConnectionProvider.create("kept")).host("localhost");
		try (ServerSocket remote = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
			kept.port(remote.getLocalPort()).connectNow(PATIENCE);
			context.close();
			observe("a pool that outlives the context connects",
					kept.port(remote.getLocalPort()).connectNow(PATIENCE).channel().isActive());
		}
		// Neither this server nor the open context keeps the JVM from ending.
		new SpringApplicationBuilder(Child.class).web(WebApplicationType.NONE).run();
		observe("a server that is left open", TcpServer.create().host("127.0.0.1").bindNow().channel().isActive());
	}

	private static void acceptWhileWorkersAreBusy(ScenarioServer server) throws Exception {
		List<Boolean> daemons = new ArrayList<>();
		CountDownLatch released = new CountDownLatch(1);
		try (RawClient first = server.connect()) {
			Channel listener = first.serverSide().parent();
			EventLoopGroup workers = first.serverSide().eventLoop().parent();
			observe("the acceptor is a worker", listener.eventLoop().parent().equals(workers));
			observe("the acceptor's thread", listener.eventLoop().submit(ServerTraffic::describeThread).get());
			for (EventLoopGroup group : List.of(listener.eventLoop(), workers)) {
				daemons.add(group.submit(() -> Thread.currentThread().isDaemon()).get());
			}
			observe("acceptor and worker are daemons", daemons);
			CompletableFuture<Boolean> accepted = new CompletableFuture<>();
			listener.pipeline().addFirst(new ChannelInboundHandlerAdapter() {
				@Override
				public void channelRead(ChannelHandlerContext context, Object connection) {
					accepted.complete(true);
					context.fireChannelRead(connection);
				}
			});
			// The handler takes effect in a task of the acceptor.
			listener.eventLoop().submit(() -> null).sync();
			workers.forEach((loop) -> loop.submit(() -> released.await(1, TimeUnit.MINUTES)));
			try (Socket second = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
				observe("accepted while the workers are busy", accepted.get(PATIENCE.toSeconds(), TimeUnit.SECONDS));
			}
		}
		finally {
			released.countDown();
		}
	}

	private static void closeChildDuringCall(ScenarioServer server) throws Exception {
		try (ServerSocket remote = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
			ConfigurableApplicationContext child = new SpringApplicationBuilder(Child.class).parent(server.context())
				.web(WebApplicationType.NONE)
				.run();
			CompletableFuture<String> call = WebClient.create()
				.get()
				.uri("http://localhost:" + remote.getLocalPort())
				.retrieve()
				.bodyToMono(String.class)
				.toFuture();
			try (RawClient peer = new RawClient(remote.accept(), null)) {
				peer.readThrough("\r\n\r\n");
				child.close();
				peer.send("HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\ndone");
				observe("a call in flight while a child context closes",
						call.get(PATIENCE.toSeconds(), TimeUnit.SECONDS));
			}
		}
	}

	private static void stopAndStart(ScenarioServer server) throws Exception {
		ConfigurableApplicationContext context = server.context();
		for (String round : List.of("first", "second")) {
			WebClient onFactory = WebClient.builder()
				.clientConnector(new ReactorClientHttpConnector(context.getBean(ReactorResourceFactory.class),
						Function.identity()))
				.build();
			String actuator = "http://localhost:" + context.getEnvironment().getProperty("local.management.port");
			observe("calls before the " + round + " stop",
					List.of(get(WebClient.create(), server.url("/hello")), get(onFactory, server.url("/hello")),
							get(WebClient.create(), actuator + "/actuator/health/liveness")));
			try (RawClient idle = server.connect()) {
				idle.send(request("GET /hello"));
				idle.readThrough("hello");
				context.stop();
				observe("an idle connection after the " + round + " stop reads", idle.socket().getInputStream().read());
			}
			observe("poll descriptors after the " + round + " stop", pollDescriptors());
			context.start();
		}
		context.pause();
		context.restart();
		observe("a call after a pause", get(WebClient.create(), server.url("/hello")));
	}

	/** Empty on a system that does not list them. */
	private static List<String> pollDescriptors() throws IOException {
		List<String> targets = new ArrayList<>();
		for (File descriptor : Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
			if (Files.isSymbolicLink(descriptor.toPath())) {
				targets.add(Files.readSymbolicLink(descriptor.toPath()).toString());
			}
		}
		return targets.stream().filter((target) -> target.startsWith("anon_inode:")).sorted().toList();
	}

	@EnableAutoConfiguration
	static class Child {

	}

}
