package io.eventloops.actuate;

import java.util.List;

import io.eventloops.watchdog.Culprit;
import io.eventloops.watchdog.Stall;
import org.jspecify.annotations.Nullable;

/**
 * One stall in the endpoint's answer.
 *
 * @param loop the loop's name
 * @param group its group, or its pool if it is unmanaged
 * @param unmanaged whether the loop is in none of the groups
 * @param startedAt about when it began, in ISO 8601
 * @param millis how long it has lasted
 * @param frame the application's line, in the method that has taken most of that time
 * @param route the WebFlux route or gRPC method, if it is known
 * @param call the JDK method that the thread was in, or else its innermost method
 * @param kind {@code sleeping}, {@code lock}, {@code io} or {@code computing}
 * @param lock the lock or condition that the loop was waiting for
 * @param lockOwner the name of the thread that held it
 * @param stack where the loop was, innermost frame first
 */
public record StallDescriptor(String loop, String group, boolean unmanaged, String startedAt, double millis,
		String frame, @Nullable String route, String call, String kind, @Nullable String lock,
		@Nullable String lockOwner, List<String> stack) {

	static StallDescriptor of(Stall stall) {
		Culprit culprit = stall.culprit();
		return new StallDescriptor(stall.loop(), stall.group(), stall.unmanaged(), stall.startedAt().toString(),
				LoopDescriptor.millis(stall.duration()), culprit.frame(), culprit.route(), culprit.call(),
				culprit.kind().toString(), culprit.lock(), culprit.lockOwner(), culprit.stack());
	}

}
