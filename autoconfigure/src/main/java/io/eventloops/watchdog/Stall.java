package io.eventloops.watchdog;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

import org.jspecify.annotations.Nullable;

/**
 * One task or handler holding a loop for too long.
 *
 * @param loop the loop's name
 * @param startedAt about when it began
 * @param duration how long it has lasted, pauses of the whole JVM left out
 * @param frame the first application frame of the stack, or its top frame if it has none
 * @param stack where the loop was when the stall was detected, innermost frame first
 * @param lock the lock or condition that the loop was waiting for
 * @param lockOwner the name of the thread that held it
 */
public record Stall(String loop, Instant startedAt, Duration duration, String frame, List<String> stack,
		@Nullable String lock, @Nullable String lockOwner) {

	Stall lasting(Duration duration) {
		return new Stall(this.loop, this.startedAt, duration, this.frame, this.stack, this.lock, this.lockOwner);
	}

}
