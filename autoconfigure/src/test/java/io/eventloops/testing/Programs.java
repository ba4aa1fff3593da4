package io.eventloops.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/**
 * Finds the outside programs that some tests need.
 */
public final class Programs {

	private Programs() {
	}

	/** Skips the test if the program is missing, or fails it if programs are required. */
	public static Path require(String name) {
		Optional<Path> found = Pattern.compile(File.pathSeparator)
			.splitAsStream(System.getenv("PATH"))
			.map((directory) -> Path.of(directory, name))
			.filter(Files::isExecutable)
			.findFirst();
		String reason = name + " is not on the PATH";
		return found.orElseGet(
				() -> Boolean.getBoolean("programs.required") ? Assertions.fail(reason) : Assumptions.abort(reason));
	}

}
