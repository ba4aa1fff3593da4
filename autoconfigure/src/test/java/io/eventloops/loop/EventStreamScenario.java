package io.eventloops.loop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A Reactor Netty server on one loop. Each busy request has another thread produce events
 * for an open stream.
 */
final class EventStreamScenario {

	private static final int CONNECTIONS = 10;

	/** Within the 128 events that Reactor asks for before any write has completed. */
	private static final int ROUNDS = 2;

	private EventStreamScenario() {
	}

	static String run(Contender.Running running) throws Exception {
		CompletableFuture<FluxSink<String>> stream = new CompletableFuture<>();
		AtomicInteger unwritten = new AtomicInteger();
		AtomicInteger lateTurns = new AtomicInteger();
		ExecutorService producer = Executors.newSingleThreadExecutor();
		Runnable busy = () -> {
			unwritten.addAndGet(5);
			CompletableFuture
				.runAsync(() -> IntStream.range(0, 5).forEach((i) -> stream.join().next("data\n")), producer)
				.join();
			running.loop().executeAfterEventLoopIteration(() -> lateTurns.addAndGet((unwritten.get() > 0) ? 1 : 0));
		};
		DisposableServer server = HttpServer.create()
			.host("127.0.0.1")
			.runOn((useNative) -> running.group())
			.route((routes) -> routes.get("/busy", (in, out) -> Mono.fromRunnable(busy).then(out.send()))
				.get("/events",
						(in, out) -> out.sse()
							.withConnection((connection) -> connection.addHandlerLast(counting(unwritten)))
							.sendString(Flux.create(stream::complete))))
			.bindNow();
		List<Socket> sockets = new ArrayList<>();
		try (Socket listener = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
			request(listener, "/events");
			stream.get();
			for (int i = 0; i < CONNECTIONS; i++) {
				sockets.add(new Socket(InetAddress.getLoopbackAddress(), server.port()));
			}
			for (int round = 0; round < ROUNDS; round++) {
				for (Socket socket : sockets) {
					request(socket, "/busy");
				}
				for (Socket socket : sockets) {
					readUntil(socket, "\r\n\r\n", 1);
				}
			}
			readUntil(listener, "data\n", 5 * CONNECTIONS * ROUNDS);
			return lateTurns + " turns ended with events unwritten";
		}
		finally {
			for (Socket socket : sockets) {
				socket.close();
			}
			producer.shutdown();
			server.disposeNow();
		}
	}

	private static ChannelHandler counting(AtomicInteger unwritten) {
		return new ChannelOutboundHandlerAdapter() {
			@Override
			public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
				if (message instanceof ByteBuf) {
					OneLoop.spin(50_000);
					unwritten.decrementAndGet();
				}
				context.write(message, promise);
			}
		};
	}

	private static void request(Socket socket, String path) throws IOException {
		socket.setSoTimeout(30_000);
		socket.getOutputStream()
			.write(("GET " + path + " HTTP/1.1\r\nHost: test\r\n\r\n").getBytes(StandardCharsets.US_ASCII));
	}

	private static void readUntil(Socket socket, String end, int times) throws IOException {
		for (int i = 0; i < times; i++) {
			StringBuilder read = new StringBuilder();
			while (read.indexOf(end) < 0) {
				int next = socket.getInputStream().read();
				assertThat(next).isNotNegative();
				read.append((char) next);
			}
		}
	}

}
