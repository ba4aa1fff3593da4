package io.eventloops.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

import static org.awaitility.Awaitility.await;

/**
 * A real {@code redis-server} on a free loopback port, which stores nothing.
 */
public final class RedisServer implements AutoCloseable {

	private final Process process;

	private final int port;

	public RedisServer(String... options) throws IOException {
		Path program = Programs.require("redis-server");
		try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
			this.port = free.getLocalPort();
		}
		List<String> command = new ArrayList<>(
				List.of(program.toString(), "--bind", "127.0.0.1", "--port", String.valueOf(this.port), "--save", ""));
		command.addAll(List.of(options));
		this.process = new ProcessBuilder(command).redirectErrorStream(true)
			.redirectOutput(ProcessBuilder.Redirect.DISCARD)
			.start();
		await().ignoreExceptions().until(() -> {
			try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), this.port)) {
				return socket.isConnected();
			}
		});
	}

	public int port() {
		return this.port;
	}

	@Override
	public void close() {
		this.process.destroyForcibly().onExit().join();
	}

}
