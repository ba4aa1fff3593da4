package io.eventloops.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;

/**
 * Work on real sockets, on loopback.
 */
final class SocketWork {

	private static final long MILLIS = 700;

	private static final long MIN_REQUESTS = 250;

	private SocketWork() {
	}

	static void echo(Peer peer) throws IOException {
		try (EchoClient client = new EchoClient(); Loops loops = peer.open(1)) {
			EchoHandler handler = new EchoHandler();
			Server server = new Server(client, loops, handler, loops.listen(handler));
			// Unreported, for the compilers of both sides.
			server.time("", 256, EchoClient.UNPACED, 1000);
			server.time("", EchoClient.CHURN, EchoClient.UNPACED, 3000);
			for (int connections : new int[] { 1, 256, 10_000 }) {
				server
					.time("Echo on " + connections + " connection" + ((connections > 1) ? "s" : "") + ", per request",
							connections, EchoClient.UNPACED, MILLIS)
					.report();
			}
			server.time("Connect, echo and close", EchoClient.CHURN, EchoClient.UNPACED, MILLIS).report();
		}
	}

	/** A worker's answer arrives as a task, which is what tempts a loop to spin. */
	static void cpuPerRequest(Peer peer) throws IOException {
		ExecutorService worker = Executors.newSingleThreadExecutor();
		try (EchoClient client = new EchoClient()) {
			cpuPerRequest(peer, client, new EchoHandler(), "CPU per echo, ");
			cpuPerRequest(peer, client, new EchoHandler(worker), "CPU per echo through a worker, ");
		}
		finally {
			worker.shutdown();
		}
	}

	private static void cpuPerRequest(Peer peer, EchoClient client, EchoHandler handler, String row)
			throws IOException {
		try (Loops loops = peer.open(1)) {
			Server server = new Server(client, loops, handler, loops.listen(handler));
			server.time("", 1, EchoClient.UNPACED, 3000);
			reportCpu(server.time(row + "one busy connection", 1, EchoClient.UNPACED, MILLIS));
			for (int perSecond : new int[] { 10_000, 1000, 100 }) {
				long millis = Math.max(MILLIS, MIN_REQUESTS * 1000 / perSecond);
				reportCpu(server.time(row + perSecond + " a second", 1, perSecond, millis));
			}
		}
		try (Loops loops = peer.open(4 * Runtime.getRuntime().availableProcessors())) {
			Server server = new Server(client, loops, handler, loops.listen(handler));
			reportCpu(server.time(row + "4 loops a core", 16, EchoClient.UNPACED, MILLIS));
		}
	}

	private static void reportCpu(Sample sample) {
		Sample.report(sample.row(), sample.unit(), sample.cpu());
	}

	static void writesFromAnotherThread(Peer peer) throws IOException {
		CompletableFuture<Channel> accepted = new CompletableFuture<>();
		try (Loops loops = peer.open(1);
				Socket socket = new Socket(InetAddress.getLoopbackAddress(), loops.listen(new ChannelInitializer<>() {

					@Override
					protected void initChannel(Channel channel) {
						accepted.complete(channel);
					}

				}))) {
			Channel channel = accepted.join();
			ByteBuf message = Unpooled.unreleasableBuffer(Unpooled.directBuffer().writeZero(64));
			InputStream input = socket.getInputStream();
			for (int size : new int[] { 100, 1000 }) {
				byte[] received = new byte[size * message.readableBytes()];
				Stopwatch.repeat("Writes from another thread, " + size + " a flush, per write", loops, () -> {
					for (int i = 0; i < size; i++) {
						channel.write(message.duplicate());
					}
					channel.flush();
					read(input, received);
					return size;
				}).report();
			}
		}
	}

	static void read(InputStream input, byte[] into) {
		try {
			if (input.readNBytes(into, 0, into.length) != into.length) {
				throw new IOException("The server has closed the connection");
			}
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private record Server(EchoClient client, Loops loops, EchoHandler handler, int port) {

		Sample time(String row, int connections, int perSecond, long millis) throws IOException {
			this.client.start(this.port, connections, perSecond);
			Sample sample = Stopwatch.watch(row, this.loops, millis, this.handler::requests);
			this.client.stop();
			return sample;
		}

	}

}
