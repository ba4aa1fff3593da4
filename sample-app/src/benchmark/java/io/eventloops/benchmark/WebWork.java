package io.eventloops.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Runs the {@link WebApplication} on stock Boot with epoll and with the starter, in a new
 * JVM for each round. Needs {@code wrk}, {@code h2load}, Redis and PostgreSQL.
 */
final class WebWork implements AutoCloseable {

	static final List<String> CONTENDERS = List.of("eventloops", "stock");

	static final List<String> REDIS_CONTENDERS = List.of("eventloops", "stock", "stock-tuned");

	private static final int PASS_SECONDS = 1;

	/**
	 * With the usual single optimizing thread beside busy loops, a small machine takes
	 * minutes to compile these applications.
	 */
	private static final List<String> COMPILER_FLAGS = List.of("-XX:CICompilerCount=12",
			"-XX:-UseDynamicNumberOfCompilerThreads");

	private static final String REDIS_JARS = "redis|lettuce";

	private static final String PROTOCOL_JARS = "grpc|r2dbc";

	private final WebBackends backends = new WebBackends();

	private final int upstreamPort = this.backends.startHttp();

	private int redisPort;

	private int postgresPort;

	WebWork() throws IOException {
	}

	List<Sample> startUps(String contender) throws IOException {
		try (Application application = start(contender, List.of(), REDIS_JARS + "|" + PROTOCOL_JARS)) {
			return List.of(new Sample("Start-up", "ns", (double) application.startMillis() * 1e6, Double.NaN));
		}
	}

	List<Sample> web(String contender) throws Exception {
		if (this.postgresPort == 0) {
			this.postgresPort = this.backends.startPostgres();
		}
		int tls = WebBackends.freePort();
		int http2 = WebBackends.freePort();
		int grpc = WebBackends.freePort();
		try (Application application = start(contender, COMPILER_FLAGS, REDIS_JARS,
				"--spring.main.sources=" + WebProtocols.class.getName(), "--tls-port=" + tls, "--http2-port=" + http2,
				"--spring.grpc.server.port=" + grpc, "--spring.grpc.server.address=127.0.0.1",
				"--spring.grpc.server.health.enabled=false",
				"--spring.r2dbc.url=r2dbc:pool:postgresql://benchmark@127.0.0.1:" + this.postgresPort + "/postgres")) {
			Map<String, WebLoad> rows = new LinkedHashMap<>();
			rows.put("WebFlux hello, per request", WebLoad.wrk(application.url("/hello")));
			rows.put("Proxy through WebClient.Builder, per request", WebLoad.wrk(application.url("/proxy/built")));
			rows.put("Proxy through WebClient.create(), per request", WebLoad.wrk(application.url("/proxy/created")));
			rows.put("Server-sent events, per stream of " + WebApplication.EVENTS,
					WebLoad.wrk(application.url("/events")));
			rows.put("TLS hello, per request", WebLoad.wrk("https://127.0.0.1:" + tls + "/hello"));
			rows.put("HTTP/2 hello, per request",
					WebLoad.h2load("http://127.0.0.1:" + http2 + "/hello", "hello".length()));
			rows.put("WebSocket broadcast, per message", WebLoad.broadcast(application.port()));
			rows.put("R2DBC query, per request", WebLoad.wrk(application.url("/database")));
			rows.put("gRPC unary, per call", grpc(grpc, "Unary", 1));
			rows.put("gRPC streaming, per stream of " + WebProtocols.MESSAGES,
					grpc(grpc, "Stream", WebProtocols.MESSAGES));
			return application.measure(rows, 6);
		}
	}

	private WebLoad grpc(int port, String method, int messages) throws IOException {
		// A message is preceded by five bytes: a flag and its length.
		Path emptyMessage = Files.write(this.backends.file("request"), new byte[5]);
		return WebLoad.h2load("http://127.0.0.1:" + port + "/Benchmark/" + method,
				messages * (5 + WebProtocols.MESSAGE.length()), "-d", emptyMessage.toString(), "-H",
				"content-type: application/grpc", "-H", "te: trailers");
	}

	List<Sample> redis(String contender) throws Exception {
		if (this.redisPort == 0) {
			this.redisPort = this.backends.startRedis();
		}
		try (Application application = start(contender, COMPILER_FLAGS, PROTOCOL_JARS,
				"--spring.main.sources=" + WebRedis.class.getName(), "--spring.data.redis.host=127.0.0.1",
				"--spring.data.redis.port=" + this.redisPort, "--tuned=" + contender.equals("stock-tuned"))) {
			Map<String, WebLoad> rows = new LinkedHashMap<>();
			rows.put("WebFlux with " + WebRedis.KEYS + " Redis reads, per request",
					WebLoad.wrk(application.url("/redis")));
			rows.put("RedisTemplate from 64 threads, per read", WebLoad.inProcess(application.url("/blocking")));
			// The first row alone makes too few requests to get WebFlux compiled in time.
			WebLoad.wrk(application.url("/hello")).run(3 * PASS_SECONDS);
			WebLoad.wrk(application.url("/redis")).run(10 * PASS_SECONDS);
			return application.measure(rows, 4);
		}
	}

	private Application start(String contender, List<String> flags, String withoutJars, String... ownArguments)
			throws IOException {
		boolean starter = contender.equals("eventloops");
		// Reactor Netty would prefer io_uring, which a stock application does not have.
		Pattern excluded = Pattern
			.compile("io_uring|" + withoutJars + (starter ? "" : "|autoconfigure.target|eventloops-spring-boot"));
		List<String> arguments = new ArrayList<>(List.of("--spring.config.name=none", "--server.address=127.0.0.1",
				"--server.port=0", "--upstream=http://127.0.0.1:" + this.upstreamPort,
				"--logging.config=classpath:benchmark-logging.xml", "--management.endpoints.web.exposure.include=*"));
		// Each pass ends by dropping the requests in flight, which Reactor logs.
		arguments.add("--logging.level.reactor.core.publisher.Operators=off");
		arguments.addAll(List.of(ownArguments));
		Process process = Jvm.start(WebApplication.class, flags, (entry) -> !excluded.matcher(entry).find(), arguments);
		String[] ready = process.inputReader()
			.lines()
			.filter((line) -> line.startsWith(WebApplication.READY))
			.findFirst()
			.orElseThrow()
			.split(" ", -1);
		Application application = new Application(process, Integer.parseInt(ready[1]), Long.parseLong(ready[2]));
		if (Boolean.parseBoolean(ready[3]) != starter) {
			application.close();
			throw new IllegalStateException(contender + " runs on the wrong loops");
		}
		return application;
	}

	@Override
	public void close() throws Exception {
		this.backends.close();
	}

	private record Application(Process process, int port, long startMillis) implements AutoCloseable {

		String url(String path) {
			return "http://127.0.0.1:" + this.port + path;
		}

		/**
		 * All rows warm up first, so that none makes the JIT redo another's code later.
		 */
		List<Sample> measure(Map<String, WebLoad> rows, int warmUpPasses) throws Exception {
			for (int pass = 0; pass < warmUpPasses; pass++) {
				for (WebLoad load : rows.values()) {
					load.run(PASS_SECONDS);
				}
			}
			List<Sample> samples = new ArrayList<>();
			for (Map.Entry<String, WebLoad> row : rows.entrySet()) {
				long cpu = cpuNanos();
				WebLoad.Result result = row.getValue().run(2 * PASS_SECONDS);
				samples.add(new Sample(row.getKey(), "ns", result.nanosEach(),
						(double) (cpuNanos() - cpu) / result.operations()));
				if (!Double.isNaN(result.p99Nanos())) {
					samples.add(new Sample(row.getKey().replaceFirst(", per .*", ", p99"), "ns", result.p99Nanos(),
							Double.NaN));
				}
			}
			return samples;
		}

		private long cpuNanos() {
			return this.process.info().totalCpuDuration().orElseThrow().toNanos();
		}

		@Override
		public void close() {
			this.process.destroyForcibly().onExit().join();
		}

	}

}
