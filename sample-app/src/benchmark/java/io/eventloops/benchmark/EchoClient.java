package io.eventloops.benchmark;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/**
 * The load on an echo server: a process of its own, so that its descriptors, garbage and
 * code are not the server's. It is the same for every peer.
 */
final class EchoClient implements AutoCloseable {

	/** In place of a number of connections: a new one for each request. */
	static final int CHURN = 0;

	static final int UNPACED = 0;

	/** In place of a rate: the connections are opened and then left alone. */
	static final int SILENT = -1;

	private static final int MESSAGE_BYTES = 64;

	private static volatile boolean stop;

	private final Process process;

	private final BufferedReader answers;

	EchoClient() throws IOException {
		this.process = Jvm.start(EchoClient.class, (entry) -> true, List.of());
		this.answers = this.process.inputReader();
	}

	/** Returns once every connection is open and has a request under way. */
	void start(int port, int connections, int perSecond) throws IOException {
		ask(port + " " + connections + " " + perSecond);
	}

	void stop() throws IOException {
		ask("stop");
	}

	private void ask(String command) throws IOException {
		this.process.getOutputStream().write((command + "\n").getBytes(StandardCharsets.US_ASCII));
		this.process.getOutputStream().flush();
		if (this.answers.readLine() == null) {
			throw new IOException("The echo client has died");
		}
	}

	@Override
	public void close() {
		this.process.destroy();
		this.process.onExit().join();
	}

	public static void main(String[] args) throws IOException {
		BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
		for (String command = commands.readLine(); command != null; command = commands.readLine()) {
			String[] words = command.split(" ", -1);
			CountDownLatch started = new CountDownLatch(1);
			stop = false;
			Thread load = new Thread(() -> drive(Integer.parseInt(words[0]), Integer.parseInt(words[1]),
					Integer.parseInt(words[2]), started));
			load.start();
			Blocking.await(started);
			System.out.println("started");
			commands.readLine();
			stop = true;
			Blocking.join(load);
			System.out.println("stopped");
		}
	}

	private static void drive(int port, int connections, int perSecond, CountDownLatch started) {
		InetSocketAddress server = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
		ByteBuffer buffer = ByteBuffer.allocateDirect(MESSAGE_BYTES);
		try {
			if (connections > 1) {
				driveMany(server, connections, perSecond == SILENT, started);
				return;
			}
			started.countDown();
			while (!stop) {
				try (SocketChannel channel = connect(server)) {
					long due = System.nanoTime();
					do {
						channel.write(buffer.clear());
						channel.read(buffer.clear());
						if (perSecond != UNPACED) {
							due += 1_000_000_000L / perSecond;
							LockSupport.parkNanos(due - System.nanoTime());
						}
					}
					while (!stop && connections != CHURN);
				}
			}
		}
		catch (IOException ex) {
			System.err.println("The echo client failed: " + ex);
			System.exit(1);
		}
	}

	private static void driveMany(InetSocketAddress server, int connections, boolean silent, CountDownLatch started)
			throws IOException {
		ByteBuffer buffer = ByteBuffer.allocateDirect(MESSAGE_BYTES);
		try (Selector selector = Selector.open()) {
			for (int i = 0; i < connections; i++) {
				SocketChannel channel = connect(server);
				// The answer paces the connects to what the server accepts.
				channel.write(buffer.clear());
				channel.read(buffer.clear());
				channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
			}
			for (SelectionKey key : silent ? Set.<SelectionKey>of() : selector.keys()) {
				((SocketChannel) key.channel()).write(buffer.clear());
			}
			started.countDown();
			while (!stop) {
				selector.select(100);
				for (SelectionKey key : selector.selectedKeys()) {
					SocketChannel channel = (SocketChannel) key.channel();
					channel.read(buffer.clear());
					channel.write(buffer.flip());
				}
				selector.selectedKeys().clear();
			}
			for (SelectionKey key : selector.keys()) {
				key.channel().close();
			}
		}
	}

	private static SocketChannel connect(InetSocketAddress server) throws IOException {
		// No lingering, or the closed connections would use up the ports.
		return SocketChannel.open(server)
			.setOption(StandardSocketOptions.TCP_NODELAY, true)
			.setOption(StandardSocketOptions.SO_LINGER, 0);
	}

}
