package io.eventloops.actuate;

import java.util.List;

import io.eventloops.watchdog.Stall;
import org.jspecify.annotations.Nullable;

/**
 * One stall in the endpoint's answer.
 *
 * @param loop the loop's name
 * @param startedAt about when it began, in ISO 8601
 * @param millis how long it has lasted
 * @param frame the first application frame
 * @param lock the lock or condition that the loop was waiting for
 * @param lockOwner the name of the thread that held it
 * @param stack where the loop was, innermost frame first
 */
public record StallDescriptor(String loop, String startedAt, double millis, String frame, @Nullable String lock,
		@Nullable String lockOwner, List<String> stack) {

	static StallDescriptor of(Stall stall) {
		return new StallDescriptor(stall.loop(), stall.startedAt().toString(), LoopDescriptor.millis(stall.duration()),
				stall.frame(), stall.lock(), stall.lockOwner(), stall.stack());
	}

}
