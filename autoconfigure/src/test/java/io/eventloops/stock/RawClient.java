package io.eventloops.stock;

import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.netty.channel.Channel;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A plain socket, and the channel that the server has for it.
 */
record RawClient(Socket socket, Channel serverSide) implements AutoCloseable {

	static String request(String line, String... headers) {
		return line + " HTTP/1.1\r\nHost: test\r\n"
				+ Stream.of(headers).map((header) -> header + "\r\n").collect(Collectors.joining()) + "\r\n";
	}

	void send(String text) throws IOException {
		this.socket.getOutputStream().write(text.getBytes(StandardCharsets.ISO_8859_1));
	}

	String readThrough(String end) throws IOException {
		StringBuilder text = new StringBuilder();
		while (text.indexOf(end) < 0) {
			int next = this.socket.getInputStream().read();
			assertThat(next).as("what follows '%s'", text).isNotNegative();
			text.append((char) next);
		}
		return text.toString();
	}

	String readToEnd() throws IOException {
		return new String(this.socket.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
	}

	/**
	 * Returns when the server has seen all that it is going to. Loopback delivers at
	 * once, and a loop looks at its sockets before it waits for a timer.
	 */
	void settle() throws InterruptedException {
		for (int i = 0; i < 3; i++) {
			this.serverSide.eventLoop().schedule(() -> null, 10, TimeUnit.MILLISECONDS).sync();
		}
	}

	void reset() throws IOException {
		this.socket.setSoLinger(true, 0);
		this.socket.close();
	}

	@Override
	public void close() throws IOException {
		this.socket.close();
	}

}
