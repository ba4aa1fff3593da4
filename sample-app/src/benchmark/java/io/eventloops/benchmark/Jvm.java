package io.eventloops.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Starts another JVM like this one. Every contender gets the same flags.
 */
final class Jvm {

	static final List<String> FLAGS = List.of("-Xms1g", "-Xmx1g", "-XX:+UseParallelGC",
			"--enable-native-access=ALL-UNNAMED", "-Dlogback.configurationFile=benchmark-logging.xml");

	private Jvm() {
	}

	static Process start(Class<?> main, Predicate<String> classPathEntries, List<String> arguments) throws IOException {
		return start(main, List.of(), classPathEntries, arguments);
	}

	static Process start(Class<?> main, List<String> moreFlags, Predicate<String> classPathEntries,
			List<String> arguments) throws IOException {
		List<String> command = new ArrayList<>();
		command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
		command.addAll(FLAGS);
		command.addAll(moreFlags);
		command.add("-cp");
		command.add(Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
			.filter(classPathEntries)
			.collect(Collectors.joining(File.pathSeparator)));
		command.add(main.getName());
		command.addAll(arguments);
		return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
	}

}
