package io.eventloops.watchdog;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

import org.jspecify.annotations.Nullable;

/**
 * One task or handler holding a loop for too long.
 *
 * @param loop the loop's name
 * @param group its group, or its pool if it is unmanaged
 * @param unmanaged whether the loop is in none of the watchdog's groups
 * @param startedAt about when it began
 * @param duration how long it has lasted, pauses of the whole JVM left out
 * @param culprit a sample of the method that has taken most of that time
 */
public record Stall(String loop, String group, boolean unmanaged, Instant startedAt, Duration duration,
		Culprit culprit) {

	/**
	 * Returns the culprit's frame.
	 * @return the innermost frame of the application, or else of a library
	 */
	public String frame() {
		return this.culprit.frame();
	}

	/**
	 * Returns the culprit's stack.
	 * @return the frames, the innermost first
	 */
	public List<String> stack() {
		return this.culprit.stack();
	}

	/**
	 * Returns the lock or condition that the culprit was waiting for.
	 * @return its description, or {@code null} if there was none
	 */
	public @Nullable String lock() {
		return this.culprit.lock();
	}

	/**
	 * Returns the thread that held that lock.
	 * @return its name, or {@code null} if there was none
	 */
	public @Nullable String lockOwner() {
		return this.culprit.lockOwner();
	}

}
