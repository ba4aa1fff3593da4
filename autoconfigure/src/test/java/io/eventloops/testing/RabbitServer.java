package io.eventloops.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import org.springframework.test.util.TestSocketUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * A real RabbitMQ node with an Erlang port mapper of its own, both on loopback.
 */
public final class RabbitServer implements AutoCloseable {

	private final List<Process> processes = new ArrayList<>();

	private final int port = TestSocketUtils.findAvailableTcpPort();

	public RabbitServer(Path directory) throws IOException {
		// Debian's command is a wrapper that changes user. The real script lies beside
		// it.
		Path script = Programs.require("rabbitmq-server").toRealPath().resolveSibling("rabbitmq-server");
		Path mapper = Programs.require("epmd");
		Path log = directory.resolve("output");
		int mapperPort = TestSocketUtils.findAvailableTcpPort();
		ProcessBuilder builder = new ProcessBuilder().directory(directory.toFile())
			.redirectErrorStream(true)
			.redirectOutput(log.toFile());
		Map<String, String> environment = builder.environment();
		environment.put("HOME", directory.toString());
		environment.put("ERL_EPMD_ADDRESS", "127.0.0.1");
		environment.put("ERL_EPMD_PORT", String.valueOf(mapperPort));
		environment.put("ERL_AFLAGS", "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}");
		environment.put("RABBITMQ_NODENAME", "test@localhost");
		environment.put("RABBITMQ_NODE_IP_ADDRESS", "127.0.0.1");
		environment.put("RABBITMQ_NODE_PORT", String.valueOf(this.port));
		environment.put("RABBITMQ_DIST_PORT", String.valueOf(TestSocketUtils.findAvailableTcpPort()));
		environment.put("RABBITMQ_LOGS", "-");
		for (String file : List.of("MNESIA_BASE", "LOG_BASE", "CONFIG_FILE", "CONF_ENV_FILE", "ENABLED_PLUGINS_FILE")) {
			environment.put("RABBITMQ_" + file, directory.resolve(file).toString());
		}
		try {
			this.processes.add(builder.command(mapper.toString()).start());
			Process node = builder.command(script.toString()).start();
			this.processes.add(node);
			await().atMost(Duration.ofMinutes(2))
				.until(() -> !node.isAlive() || Files.readString(log).contains("startup complete"));
			assertThat(node.isAlive()).as(Files.readString(log)).isTrue();
		}
		catch (IOException | RuntimeException | AssertionError ex) {
			close();
			throw ex;
		}
	}

	public int port() {
		return this.port;
	}

	@Override
	public void close() {
		for (Process process : this.processes) {
			process.descendants().toList().forEach(ProcessHandle::destroyForcibly);
			process.destroyForcibly().onExit().join();
		}
	}

}
