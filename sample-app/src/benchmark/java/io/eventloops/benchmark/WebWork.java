package io.eventloops.benchmark;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;

import static org.awaitility.Awaitility.await;

/**
 * Drives {@link WebApplication} with {@code wrk}, on stock Boot with epoll and with the
 * starter. Both stay up and warm, and take turns.
 */
final class WebWork implements AutoCloseable {

	static final List<String> CONTENDERS = List.of(Peer.EVENTLOOPS.name(), "STOCK");

	private static final Map<String, String> ROWS = Map.of("hello", "WebFlux hello", "proxy", "WebClient proxy",
			"redis", "WebFlux with 20 Redis reads");

	private static final List<String> PATHS = List.of("hello", "proxy", "redis");

	private static final int WARM_UP_SECONDS = 20;

	private static final int SECONDS = 4;

	private static final int STARTS = 3;

	private final Loops upstream = Peer.EPOLL.open(1);

	private final int upstreamPort = this.upstream.listen(new Upstream());

	private final List<Process> processes = new ArrayList<>();

	private final int redisPort;

	WebWork() throws IOException {
		try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
			this.redisPort = free.getLocalPort();
		}
		this.processes.add(new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port",
				String.valueOf(this.redisPort), "--save", "")
			.redirectOutput(ProcessBuilder.Redirect.DISCARD)
			.start());
		await().ignoreExceptions().until(this::fillRedis);
	}

	private boolean fillRedis() throws IOException {
		try (Socket redis = new Socket(InetAddress.getLoopbackAddress(), this.redisPort)) {
			redis.getOutputStream()
				.write(IntStream.range(0, 20)
					.mapToObj((index) -> " key" + index + " value" + index)
					.collect(Collectors.joining("", "MSET", "\r\n"))
					.getBytes(StandardCharsets.US_ASCII));
			return redis.getInputStream().read() == '+';
		}
	}

	List<Sample> startUps(String contender) throws IOException {
		List<Sample> samples = new ArrayList<>();
		for (int i = 0; i < STARTS; i++) {
			Application application = start(contender);
			application.process().destroyForcibly().onExit().join();
			samples.add(new Sample("Start-up", "ns", (double) application.startMillis() * 1e6, Double.NaN));
		}
		return samples;
	}

	Application start(String contender) throws IOException {
		boolean starter = contender.equals(Peer.EVENTLOOPS.name());
		// Reactor Netty would prefer io_uring, which a stock application does not have.
		Process process = Jvm.start(WebApplication.class,
				(entry) -> !entry.contains("io_uring")
						&& (starter || !entry.matches(".*(autoconfigure.target|eventloops-spring-boot).*")),
				List.of("--spring.config.name=none", "--server.address=127.0.0.1", "--server.port=0",
						"--spring.data.redis.host=127.0.0.1", "--spring.data.redis.port=" + this.redisPort,
						"--upstream=http://127.0.0.1:" + this.upstreamPort,
						"--logging.config=classpath:benchmark-logging.xml",
						"--management.endpoints.web.exposure.include=*"));
		this.processes.add(process);
		String[] ready = process.inputReader()
			.lines()
			.filter((line) -> line.startsWith(WebApplication.READY))
			.findFirst()
			.orElseThrow()
			.split(" ", -1);
		if (Boolean.parseBoolean(ready[3]) != starter) {
			throw new IllegalStateException(contender + " started with the wrong class path");
		}
		return new Application(process, Integer.parseInt(ready[1]), Long.parseLong(ready[2]));
	}

	@Override
	public void close() {
		this.processes.forEach((process) -> process.destroyForcibly().onExit().join());
		this.upstream.close();
	}

	record Application(Process process, int port, long startMillis) {

		void warmUp() throws IOException {
			for (int pass = 0; pass < 2; pass++) {
				for (String path : PATHS) {
					wrk(path, WARM_UP_SECONDS / 2);
				}
			}
		}

		List<Sample> measure() throws IOException {
			List<Sample> samples = new ArrayList<>();
			for (String path : PATHS) {
				long cpu = cpuNanos();
				String output = wrk(path, SECONDS);
				if (output.contains("Non-2xx") || output.contains("Socket errors")) {
					throw new IllegalStateException("Requests failed:\n" + output);
				}
				double requests = Double.parseDouble(find("(\\d+) requests in", output).group(1));
				double perSecond = Double.parseDouble(find("Requests/sec:\\s+([\\d.]+)", output).group(1));
				Matcher p99 = find("99%\\s+([\\d.]+)(us|ms|s)", output);
				double unit = Map.of("us", 1e3, "ms", 1e6, "s", 1e9).get(p99.group(2));
				samples.add(new Sample(ROWS.get(path) + ", per request", "ns", 1e9 / perSecond,
						(double) (cpuNanos() - cpu) / requests));
				samples.add(new Sample(ROWS.get(path) + ", p99", "ns", Double.parseDouble(p99.group(1)) * unit,
						Double.NaN));
			}
			return samples;
		}

		private long cpuNanos() {
			return this.process.info().totalCpuDuration().orElseThrow().toNanos();
		}

		private String wrk(String path, int seconds) throws IOException {
			Process wrk = new ProcessBuilder("wrk", "-t1", "-c64", "-d" + seconds + "s", "--latency",
					"http://127.0.0.1:" + this.port + "/" + path)
				.redirectErrorStream(true)
				.start();
			return new String(wrk.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
		}

		private static Matcher find(String pattern, String output) {
			Matcher matcher = Pattern.compile(pattern).matcher(output);
			if (!matcher.find()) {
				throw new IllegalStateException("Unexpected output from wrk:\n" + output);
			}
			return matcher;
		}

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
