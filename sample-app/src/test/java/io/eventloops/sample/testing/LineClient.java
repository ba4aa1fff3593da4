package io.eventloops.sample.testing;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/**
 * A blocking client of the publish/subscribe server.
 */
public final class LineClient implements AutoCloseable {

	private static final int TIMEOUT_MILLIS = 60_000;

	private final Socket socket = new Socket();

	private final BufferedReader in;

	public LineClient(int port) throws IOException {
		// Fixed, so that the kernel hides little of a client that does not read.
		this.socket.setReceiveBufferSize(65536);
		this.socket.setSoTimeout(TIMEOUT_MILLIS);
		this.socket.setTcpNoDelay(true);
		this.socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), TIMEOUT_MILLIS);
		this.in = new BufferedReader(new InputStreamReader(this.socket.getInputStream(), StandardCharsets.UTF_8), 512);
	}

	public void write(String text) throws IOException {
		this.socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
	}

	/** Returns the next line, or null at the end. */
	public String read() throws IOException {
		return this.in.readLine();
	}

	public String ask(String command) throws IOException {
		write(command + "\n");
		return read();
	}

	public void endInput() throws IOException {
		this.socket.shutdownOutput();
	}

	public void reset() throws IOException {
		this.socket.setSoLinger(true, 0);
		close();
	}

	@Override
	public void close() throws IOException {
		this.socket.close();
	}

}
