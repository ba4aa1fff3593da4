package io.eventloops.benchmark;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;

import org.springframework.util.FileSystemUtils;

import static org.awaitility.Awaitility.await;

/**
 * The servers that the {@link WebApplication} calls: HTTP, Redis and PostgreSQL.
 */
final class WebBackends implements AutoCloseable {

	private final Loops upstream = Peer.EPOLL.open(1);

	private final Path directory = Files.createTempDirectory("benchmark");

	private final List<AutoCloseable> started = new ArrayList<>();

	WebBackends() throws IOException {
	}

	static int freePort() throws IOException {
		try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
			return free.getLocalPort();
		}
	}

	/** Runs a program to its end, and returns what it printed. */
	static String run(String... command) throws IOException, InterruptedException {
		Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
		String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
		if (process.waitFor() != 0) {
			throw new IllegalStateException(String.join(" ", command) + " failed:\n" + output);
		}
		return output;
	}

	/** Names a file that is deleted with the servers' own. */
	Path file(String name) {
		return this.directory.resolve(name);
	}

	int startHttp() {
		return this.upstream.listen(new Upstream());
	}

	int startRedis() throws Exception {
		int port = freePort();
		Process redis = new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port", String.valueOf(port),
				"--save", "")
			.redirectOutput(ProcessBuilder.Redirect.DISCARD)
			.start();
		this.started.add(() -> redis.destroyForcibly().waitFor());
		await().ignoreExceptions().until(() -> fillRedis(port));
		return port;
	}

	private static boolean fillRedis(int port) throws IOException {
		try (Socket redis = new Socket(InetAddress.getLoopbackAddress(), port)) {
			redis.getOutputStream()
				.write(IntStream.range(0, WebRedis.KEYS)
					.mapToObj((index) -> " key" + index + " value" + index)
					.collect(Collectors.joining("", "MSET", "\r\n"))
					.getBytes(StandardCharsets.US_ASCII));
			return redis.getInputStream().read() == '+';
		}
	}

	int startPostgres() throws Exception {
		int port = freePort();
		if (isRoot()) {
			run("chown", "postgres", this.directory.toString());
		}
		pgCtl("init", "-o", "--auth=trust --username=benchmark --no-sync");
		pgCtl("start", "-l", this.directory + "/log", "-o", "-h 127.0.0.1 -p " + port + " -k " + this.directory);
		this.started.add(() -> pgCtl("stop", "-m", "immediate"));
		return port;
	}

	/** PostgreSQL refuses to run as root. */
	private void pgCtl(String... arguments) throws IOException, InterruptedException {
		List<String> command = new ArrayList<>(isRoot() ? List.of("runuser", "-u", "postgres", "--") : List.of());
		command.addAll(List.of(run("pg_config", "--bindir").strip() + "/pg_ctl", "-D", this.directory + "/data"));
		command.addAll(List.of(arguments));
		run(command.toArray(String[]::new));
	}

	private static boolean isRoot() {
		return System.getProperty("user.name").equals("root");
	}

	@Override
	public void close() throws Exception {
		for (AutoCloseable server : this.started) {
			server.close();
		}
		this.upstream.close();
		FileSystemUtils.deleteRecursively(this.directory);
	}

	/** Answers each read, which on loopback is one whole small request. */
	@ChannelHandler.Sharable
	private static final class Upstream extends SimpleChannelInboundHandler<ByteBuf> {

		private final ByteBuf answer = Unpooled.unreleasableBuffer(Unpooled.directBuffer()
			.writeBytes("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello".getBytes(StandardCharsets.US_ASCII)));

		@Override
		protected void channelRead0(ChannelHandlerContext context, ByteBuf request) {
			context.writeAndFlush(this.answer.duplicate());
		}

		@Override
		public void exceptionCaught(ChannelHandlerContext context, Throwable reset) {
			context.close();
		}

	}

}
