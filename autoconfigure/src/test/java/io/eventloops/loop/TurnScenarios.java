package io.eventloops.loop;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

import io.eventloops.testing.EchoServer;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadEventLoop;
import io.netty.util.concurrent.Future;

/**
 * Scenarios about the order of events, tasks and timers. Each returns what it observed. A
 * tail task marks the end of a turn: it runs just before the next look at the sockets.
 */
final class TurnScenarios {

	private TurnScenarios() {
	}

	/**
	 * Every read has another thread queue more than a slice of tasks, or sets as many
	 * timers.
	 */
	static String workBesideBusySockets(Contender.Running running, boolean timers) throws Exception {
		int connections = 10;
		int readsEach = 20;
		SingleThreadEventLoop loop = running.loop();
		AtomicInteger outstanding = new AtomicInteger();
		AtomicInteger lateTurns = new AtomicInteger();
		CountDownLatch turns = new CountDownLatch(connections * readsEach);
		Runnable task = () -> {
			OneLoop.spin(100_000);
			outstanding.decrementAndGet();
		};
		ExecutorService other = Executors.newSingleThreadExecutor();
		List<Socket> sockets = new ArrayList<>();
		try (EchoServer server = running.serveByteByByte((context) -> {
			outstanding.addAndGet(4);
			if (timers) {
				IntStream.range(0, 4).forEach((i) -> loop.schedule(task, 0, TimeUnit.SECONDS));
			}
			else {
				CompletableFuture.runAsync(() -> IntStream.range(0, 4).forEach((i) -> loop.execute(task)), other)
					.join();
			}
			loop.executeAfterEventLoopIteration(() -> {
				lateTurns.addAndGet((outstanding.get() > 0) ? 1 : 0);
				turns.countDown();
			});
		})) {
			for (int i = 0; i < connections; i++) {
				sockets.add(server.connect());
				send(sockets.get(i), readsEach);
			}
			turns.await();
			return lateTurns + " turns ended with work left";
		}
		finally {
			other.shutdown();
			for (Socket socket : sockets) {
				socket.close();
			}
		}
	}

	/** The first read's task stands behind a backlog of ten seconds. */
	static String readDuringABacklog(Contender.Running running) throws Exception {
		AtomicInteger backlog = new AtomicInteger();
		CompletableFuture<String> secondRead = new CompletableFuture<>();
		CompletableFuture<Socket> peer = new CompletableFuture<>();
		AtomicBoolean first = new AtomicBoolean(true);
		Runnable slow = () -> {
			OneLoop.work(Duration.ofMillis(secondRead.isDone() ? 0 : 1));
			backlog.decrementAndGet();
		};
		try (EchoServer server = running.serveByteByByte((context) -> {
			if (first.getAndSet(false)) {
				backlog.set(10_000);
				OneLoop.onNewThread(() -> {
					running.loop().execute(() -> send(peer.join(), 1));
					IntStream.range(0, 10_000).forEach((i) -> running.loop().execute(slow));
					return null;
				}).join();
				context.executor().execute(OneLoop.NOTHING);
			}
			else {
				secondRead.complete((backlog.get() > 0) ? "read during the backlog" : "read after the backlog");
			}
		}); Socket socket = server.connect()) {
			peer.complete(socket);
			send(socket, 1);
			return secondRead.get();
		}
	}

	/**
	 * The end of input, which closes the channel, arrives during the chain's first task.
	 */
	static String halfCloseDuringAChain(Contender.Running running, Start start, int tasks) throws Exception {
		CompletableFuture<Runnable> firstTask = new CompletableFuture<>();
		CompletableFuture<Channel> accepted = new CompletableFuture<>();
		SingleThreadEventLoop loop = running.loop();
		try (EchoServer server = running.serveByteByByte((context) -> {
			accepted.complete(context.channel());
			if (start == Start.EVENT) {
				loop.execute(firstTask.join());
			}
		}); Socket socket = server.connect()) {
			firstTask.complete(() -> {
				halfClose(socket);
				OneLoop.work(Duration.ofMillis(1));
				chain(loop, tasks - 1, () -> accepted.join()
					.writeAndFlush(Unpooled.copiedBuffer("answer", StandardCharsets.US_ASCII)));
			});
			send(socket, 1);
			accepted.get();
			if (start == Start.TIMER) {
				loop.schedule(firstTask.get(), 5, TimeUnit.MILLISECONDS);
			}
			else if (start == Start.OTHER_THREAD) {
				loop.execute(firstTask.get());
			}
			return new String(socket.getInputStream().readAllBytes(), StandardCharsets.US_ASCII);
		}
	}

	private static void chain(EventLoop loop, int tasks, Runnable last) {
		loop.execute((tasks == 1) ? last : () -> chain(loop, tasks - 1, last));
	}

	static String endlessChain(Contender.Running running) throws Exception {
		AtomicBoolean going = new AtomicBoolean(true);
		EventLoop loop = running.loop();
		try (EchoServer server = running.serve(new EchoServer.Echo()); Socket socket = server.connect()) {
			EchoServer.echo(socket, "ready");
			loop.execute(new Runnable() {
				@Override
				public void run() {
					OneLoop.work(Duration.ofNanos(100_000));
					if (going.get()) {
						loop.execute(this);
					}
				}
			});
			Future<String> timer = loop.schedule(() -> "timer", 1, TimeUnit.MILLISECONDS);
			String observed = EchoServer.echo(socket, "ping") + ", " + timer.get();
			going.set(false);
			return observed;
		}
	}

	static void send(Socket socket, int bytes) {
		try {
			socket.getOutputStream().write(new byte[bytes]);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private static void halfClose(Socket socket) {
		try {
			socket.shutdownOutput();
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	enum Start {

		EVENT, TIMER, OTHER_THREAD

	}

}
