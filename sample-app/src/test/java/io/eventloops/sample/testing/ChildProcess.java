package io.eventloops.sample.testing;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * A process whose output goes to a file beside the sample's jar. It ends with this JVM at
 * the latest.
 */
public final class ChildProcess implements AutoCloseable {

	private static final Duration PATIENCE = Duration.ofMinutes(2);

	private final Path log;

	private final Process process;

	public ChildProcess(String name, List<String> command) throws IOException {
		Path logs = Files.createDirectories(Path.of(System.getProperty("sample.jar")).resolveSibling("logs"));
		this.log = Files.createTempFile(logs, name + "-", ".log");
		this.process = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(this.log.toFile()).start();
		Runtime.getRuntime().addShutdownHook(new Thread(this.process::destroyForcibly));
	}

	/** Runs a command that must succeed, and returns its output. */
	public static String run(String... command) throws IOException {
		try (ChildProcess child = new ChildProcess("tool", List.of(command))) {
			assertThat(child.awaitExit()).as(child.output()).isZero();
			String output = child.output();
			Files.delete(child.log);
			return output;
		}
	}

	public long pid() {
		return this.process.pid();
	}

	public Path log() {
		return this.log;
	}

	public String output() throws IOException {
		return new String(Files.readAllBytes(this.log), StandardCharsets.UTF_8);
	}

	/** Waits for a pattern in the output and returns its first group. */
	public String awaitOutput(String regex) throws IOException {
		Pattern pattern = Pattern.compile(regex);
		await(regex + " in " + this.log).atMost(PATIENCE)
			.pollDelay(Duration.ZERO)
			.until(() -> !this.process.isAlive() || pattern.matcher(output()).find());
		Matcher found = pattern.matcher(output());
		assertThat(found.find()).as("%s in:%n%s", regex, output()).isTrue();
		return found.group(1);
	}

	/** Asks the process to stop, as Ctrl-C does. */
	public void terminate() {
		this.process.destroy();
	}

	public int awaitExit() {
		return this.process.onExit().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join().exitValue();
	}

	@Override
	public void close() {
		this.process.descendants().forEach(ProcessHandle::destroyForcibly);
		this.process.destroyForcibly();
		awaitExit();
	}

}
