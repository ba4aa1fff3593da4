package io.eventloops.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Runs a main class in a JVM of its own, on the tests' class path.
 */
public final class ForkedJvm {

	private ForkedJvm() {
	}

	/** Returns what it printed, once it has ended without an error. */
	public static String run(Class<?> main, List<String> options) throws Exception {
		List<String> command = new ArrayList<>();
		command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
		command.addAll(options);
		command.addAll(List.of("-XX:TieredStopAtLevel=1", main.getName()));
		Path output = Files.createTempFile("forked", ".txt");
		ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
		builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
		Process process = builder.start();
		try {
			boolean ended = process.waitFor(90, TimeUnit.SECONDS);
			String printed = Files.readString(output);
			assertThat(ended && process.exitValue() == 0).as(printed).isTrue();
			return printed;
		}
		finally {
			process.destroyForcibly().waitFor();
			Files.delete(output);
		}
	}

}
