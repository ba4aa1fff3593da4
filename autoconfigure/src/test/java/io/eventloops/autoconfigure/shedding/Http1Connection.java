package io.eventloops.autoconfigure.shedding;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

import io.eventloops.testing.Crowd;

/**
 * One HTTP/1.1 connection that sends exactly what it is given, and never reconnects.
 */
final class Http1Connection implements Crowd.Caller {

	private final Socket socket;

	private final BufferedReader in;

	Http1Connection(int port) throws IOException {
		this.socket = new Socket(InetAddress.getLoopbackAddress(), port);
		this.socket.setSoTimeout(60_000);
		this.socket.setTcpNoDelay(true);
		this.in = new BufferedReader(new InputStreamReader(this.socket.getInputStream(), StandardCharsets.ISO_8859_1));
	}

	static String head(String method, String path, String... headers) {
		return method + " " + path + " HTTP/1.1\r\n" + String.join("\r\n", headers)
				+ ((headers.length > 0) ? "\r\n" : "") + "Host: localhost\r\n\r\n";
	}

	void send(String text) throws IOException {
		this.socket.getOutputStream().write(text.getBytes(StandardCharsets.ISO_8859_1));
	}

	Answer ask(String request) throws IOException {
		send(request);
		return read();
	}

	Answer get(String path) throws IOException {
		return ask(head("GET", path));
	}

	Answer read() throws IOException {
		int status = Integer.parseInt(line().substring(9, 12));
		Map<String, String> headers = new HashMap<>();
		for (String line = line(); !line.isEmpty(); line = line()) {
			String[] parts = line.split(": ", 2);
			headers.put(parts[0].toLowerCase(Locale.ROOT), parts[1]);
		}
		StringBuilder body = new StringBuilder();
		for (int left = Integer.parseInt(headers.getOrDefault("content-length", "0")); left > 0; left--) {
			body.append((char) this.in.read());
		}
		return new Answer(status, headers, body.toString());
	}

	private String line() throws IOException {
		String line = this.in.readLine();
		if (line == null) {
			throw new EOFException("The server closed the connection");
		}
		return line;
	}

	@Override
	public boolean isRefused() throws IOException {
		return get("/shop/work").status() == 503;
	}

	@Override
	public void close() throws IOException {
		this.socket.close();
	}

	record Answer(int status, Map<String, String> headers, String body) {
	}

}
