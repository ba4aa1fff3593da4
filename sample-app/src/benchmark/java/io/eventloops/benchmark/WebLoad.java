package io.eventloops.benchmark;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One kind of traffic, from 64 clients at once. A wrong answer fails it.
 */
interface WebLoad {

	int CLIENTS = 64;

	Result run(int seconds) throws Exception;

	/** HTTP/1.1, with or without TLS. */
	static WebLoad wrk(String url) {
		return (seconds) -> {
			String output = WebBackends.run("wrk", "-t1", "-c" + CLIENTS, "-d" + seconds + "s", "--timeout", "30s",
					"--latency", url);
			if (output.contains("Non-2xx") || output.contains("Socket errors")) {
				throw new IllegalStateException("Requests failed:\n" + output);
			}
			double requests = number("(\\d+) requests in", output);
			Matcher p99 = find("99%\\s+([\\d.]+)(us|ms|s)", output);
			return new Result(requests, 1e9 / number("Requests/sec:\\s+([\\d.]+)", output),
					Double.parseDouble(p99.group(1)) * Map.of("us", 1e3, "ms", 1e6, "s", 1e9).get(p99.group(2)));
		};
	}

	/** HTTP/2 in clear text, with 16 streams on each of 4 connections. */
	static WebLoad h2load(String url, int bytesPerAnswer, String... options) {
		return (seconds) -> {
			List<String> command = new ArrayList<>(List.of("h2load", "-c4", "-m" + CLIENTS / 4, "-D" + seconds, url));
			command.addAll(List.of(options));
			String output = WebBackends.run(command.toArray(String[]::new));
			double requests = number("(\\d+) succeeded, 0 failed, 0 errored", output);
			if (number("\\((\\d+)\\) data", output) < requests * bytesPerAnswer) {
				throw new IllegalStateException("Answers were short:\n" + output);
			}
			return new Result(requests, seconds * 1e9 / requests, Double.NaN);
		};
	}

	/** A route that makes the load itself, and answers with its count of operations. */
	static WebLoad inProcess(String url) {
		return (seconds) -> {
			try (InputStream body = URI.create(url + "/" + seconds).toURL().openStream()) {
				double operations = Double.parseDouble(new String(body.readAllBytes(), StandardCharsets.US_ASCII));
				return new Result(operations, seconds * 1e9 / operations, Double.NaN);
			}
		};
	}

	/** Asks for a broadcast again as soon as every WebSocket has received the last. */
	static WebLoad broadcast(int port) {
		String frame = "\u0081" + (char) WebProtocols.MESSAGE.length() + WebProtocols.MESSAGE;
		byte[] expected = frame.repeat(WebProtocols.MESSAGES).getBytes(StandardCharsets.ISO_8859_1);
		byte[] emptyFrame = { (byte) 0x81, (byte) 0x80, 0, 0, 0, 0 };
		return (seconds) -> {
			List<Socket> sockets = new ArrayList<>();
			try {
				while (sockets.size() < CLIENTS) {
					sockets.add(openWebSocket(port, frame));
				}
				long start = System.nanoTime();
				double messages = 0;
				while (System.nanoTime() - start < seconds * 1e9) {
					sockets.get(0).getOutputStream().write(emptyFrame);
					for (Socket socket : sockets) {
						if (!Arrays.equals(socket.getInputStream().readNBytes(expected.length), expected)) {
							throw new IllegalStateException("Wrong frames");
						}
						messages += WebProtocols.MESSAGES;
					}
				}
				return new Result(messages, (double) (System.nanoTime() - start) / messages, Double.NaN);
			}
			finally {
				for (Socket socket : sockets) {
					socket.close();
				}
			}
		};
	}

	private static Socket openWebSocket(int port, String greeting) throws IOException {
		Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
		socket.setTcpNoDelay(true);
		socket.setSoTimeout(30_000);
		socket.getOutputStream().write("""
				GET /broadcast HTTP/1.1\r
				Host: benchmark\r
				Connection: Upgrade\r
				Upgrade: websocket\r
				Sec-WebSocket-Version: 13\r
				Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
				\r
				""".getBytes(StandardCharsets.US_ASCII));
		DataInputStream input = new DataInputStream(socket.getInputStream());
		StringBuilder received = new StringBuilder();
		while (received.indexOf(greeting) < 0) {
			received.append((char) input.readUnsignedByte());
		}
		return socket;
	}

	private static double number(String pattern, String output) {
		return Double.parseDouble(find(pattern, output).group(1));
	}

	private static Matcher find(String pattern, String output) {
		Matcher matcher = Pattern.compile(pattern).matcher(output);
		if (!matcher.find()) {
			throw new IllegalStateException("No '" + pattern + "' in:\n" + output);
		}
		return matcher;
	}

	/** The 99th percentile is NaN where the tool does not tell it. */
	record Result(double operations, double nanosEach, double p99Nanos) {
	}

}
