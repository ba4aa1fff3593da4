package io.eventloops.stock;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * An application in a JVM of its own, on a part of the tests' class path.
 */
public final class ForkedApplication implements AutoCloseable {

	private final Path log;

	private final Process process;

	/** Leaves out the jars whose names match {@code without}. */
	public ForkedApplication(Path directory, Class<?> main, String without, String... arguments) throws IOException {
		this(directory, main, classPathWithout(without), List.of(), Map.of(), List.of(arguments));
	}

	ForkedApplication(Path directory, Class<?> main, List<String> classPath, List<String> jvmOptions,
			Map<String, String> environment, List<String> arguments) throws IOException {
		List<String> command = new ArrayList<>(
				List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1",
						"-XX:+UseSerialGC"));
		command.addAll(jvmOptions);
		command.addAll(List.of(main.getName(), "--server.address=127.0.0.1", "--server.port=0"));
		command.addAll(arguments);
		this.log = Files.createTempFile(directory, "output", ".log");
		ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile())
			.redirectErrorStream(true)
			.redirectOutput(this.log.toFile());
		builder.environment().putAll(environment);
		builder.environment().put("CLASSPATH", String.join(File.pathSeparator, classPath));
		this.process = builder.start();
	}

	static List<String> classPathWithout(String jars) {
		Pattern excluded = Pattern.compile(jars);
		return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
			.map((entry) -> new File(entry).getAbsoluteFile())
			.filter((entry) -> !excluded.matcher(entry.getName()).find())
			.map(File::getPath)
			.toList();
	}

	public String output() throws IOException {
		return Files.readString(this.log, StandardCharsets.ISO_8859_1);
	}

	/** Waits for the nth match, counted from 1, and returns its first group. */
	public String awaitOutput(String regex, int nth) {
		Pattern pattern = Pattern.compile(regex);
		return await().atMost(Duration.ofSeconds(90)).pollInterval(Duration.ofMillis(20)).until(() -> {
			boolean alive = this.process.isAlive();
			String output = output();
			Optional<MatchResult> match = pattern.matcher(output).results().skip(nth - 1).findFirst();
			assertThat(alive || match.isPresent()).as("ended without '%s':%n%s", regex, output).isTrue();
			return match;
		}, Optional::isPresent).orElseThrow().group(1);
	}

	public void sendLine() throws IOException {
		this.process.getOutputStream().write('\n');
		this.process.getOutputStream().flush();
	}

	/** Sends SIGTERM, and unlike {@code Process.destroy()} leaves the pipes open. */
	public void terminate() {
		this.process.toHandle().destroy();
	}

	/** Fails early if {@code main} has thrown and other threads keep the JVM running. */
	public int awaitExit() throws Exception {
		for (int second = 0; !this.process.waitFor(1, TimeUnit.SECONDS); second++) {
			String output = output();
			assertThat(second < 90 && !output.contains("Exception in thread \"main\"")).as("still running:%n%s", output)
				.isTrue();
		}
		return this.process.exitValue();
	}

	@Override
	public void close() {
		this.process.destroyForcibly().onExit().join();
	}

}
