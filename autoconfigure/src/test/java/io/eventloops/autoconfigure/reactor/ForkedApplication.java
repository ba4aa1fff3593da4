package io.eventloops.autoconfigure.reactor;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * An application in a JVM of its own, on a part of the tests' class path.
 */
final class ForkedApplication implements AutoCloseable {

	private final Path log;

	private final Process process;

	/** Leaves out the jars whose names match {@code without}. */
	ForkedApplication(Path directory, Class<?> main, String without, String... arguments) throws IOException {
		Pattern excluded = Pattern.compile(without);
		String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
			.filter((entry) -> !excluded.matcher(new File(entry).getName()).find())
			.collect(Collectors.joining(File.pathSeparator));
		List<String> command = new ArrayList<>(
				List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1",
						"-XX:+UseSerialGC", main.getName(), "--server.address=127.0.0.1", "--server.port=0"));
		command.addAll(List.of(arguments));
		this.log = directory.resolve("output.log");
		ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile())
			.redirectErrorStream(true)
			.redirectOutput(this.log.toFile());
		builder.environment().put("CLASSPATH", classPath);
		this.process = builder.start();
	}

	String output() throws IOException {
		return Files.readString(this.log, StandardCharsets.ISO_8859_1);
	}

	/** Waits for the nth match, counted from 1, and returns its first group. */
	String awaitOutput(String regex, int nth) {
		Pattern pattern = Pattern.compile(regex);
		return await().atMost(Duration.ofSeconds(90)).pollInterval(Duration.ofMillis(20)).until(() -> {
			boolean alive = this.process.isAlive();
			String output = output();
			Optional<MatchResult> match = pattern.matcher(output).results().skip(nth - 1).findFirst();
			assertThat(alive || match.isPresent()).as("ended without '%s':%n%s", regex, output).isTrue();
			return match;
		}, Optional::isPresent).orElseThrow().group(1);
	}

	void sendLine() throws IOException {
		this.process.getOutputStream().write('\n');
		this.process.getOutputStream().flush();
	}

	/** Sends SIGTERM, and unlike {@code Process.destroy()} leaves the pipes open. */
	void terminate() {
		this.process.toHandle().destroy();
	}

	int awaitExit() throws Exception {
		assertThat(this.process.waitFor(90, TimeUnit.SECONDS)).as("still running:%n%s", output()).isTrue();
		return this.process.exitValue();
	}

	@Override
	public void close() {
		this.process.destroyForcibly().onExit().join();
	}

}
