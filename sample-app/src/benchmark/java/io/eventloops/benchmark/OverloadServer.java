package io.eventloops.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * One contender's {@link OverloadApplication}, in a JVM of its own.
 */
final class OverloadServer implements AutoCloseable {

	private final Process process;

	private final int port;

	OverloadServer(Contender contender, int loops, boolean epoll) throws IOException {
		List<String> arguments = List.of(String.valueOf(loops), String.valueOf(epoll), "--spring.config.name=none",
				"--server.address=127.0.0.1", "--server.port=0", "--logging.config=classpath:benchmark-logging.xml",
				"--concurrency-limits=" + (contender == Contender.CONCURRENCY_LIMITS),
				"--eventloops.shedding.enabled=" + (contender == Contender.SHEDDING_ON));
		String unwanted = "io_uring|grpc|r2dbc|redis"
				+ (contender.hasStarter() ? "" : "|autoconfigure.target|eventloops-spring-boot");
		this.process = Jvm.start(OverloadApplication.class, (entry) -> !entry.matches(".*(" + unwanted + ").*"),
				arguments);
		this.port = this.process.inputReader()
			.lines()
			.filter((line) -> line.startsWith(OverloadApplication.PORT))
			.mapToInt((line) -> Integer.parseInt(line.substring(OverloadApplication.PORT.length())))
			.findFirst()
			.orElseThrow();
		String loop = describeLoop();
		if (loop.startsWith("eventloop-") != contender.hasStarter() || loop.contains("Epoll") != epoll) {
			close();
			throw new IllegalStateException(contender + " runs on the wrong loop: " + loop);
		}
	}

	int port() {
		return this.port;
	}

	/** The answer also shows that the server has got through what was sent before. */
	String describeLoop() throws IOException {
		try (InputStream answer = URI.create("http://127.0.0.1:" + this.port + "/loop").toURL().openStream()) {
			return new String(answer.readAllBytes(), StandardCharsets.UTF_8);
		}
	}

	@Override
	public void close() {
		this.process.destroyForcibly().onExit().join();
	}

	enum Contender {

		STOCK, CONCURRENCY_LIMITS, SHEDDING_OFF, SHEDDING_ON;

		boolean hasStarter() {
			return this == SHEDDING_OFF || this == SHEDDING_ON;
		}

	}

}
