package io.eventloops.actuate;

import java.util.List;

import io.eventloops.watchdog.Culprit;
import io.eventloops.watchdog.Hold;
import org.jspecify.annotations.Nullable;

/**
 * One row of the endpoint's table of holds.
 *
 * @param frame the application's line
 * @param route the WebFlux route or gRPC method, if it is known
 * @param call the JDK method that the thread was in, or else its innermost method
 * @param kind {@code sleeping}, {@code lock}, {@code io} or {@code computing}
 * @param group the group, or the pool of unmanaged loops
 * @param unmanaged whether it is such a pool
 * @param totalMillis the estimated time, of which the older counts for less
 * @param longestMillis the most time within one task or event
 * @param lastSeenAt when it was last sampled, in ISO 8601
 * @param stack a typical stack, innermost frame first
 */
public record HoldDescriptor(String frame, @Nullable String route, String call, String kind, String group,
		boolean unmanaged, double totalMillis, double longestMillis, String lastSeenAt, List<String> stack) {

	static HoldDescriptor of(Hold hold) {
		Culprit culprit = hold.culprit();
		return new HoldDescriptor(culprit.frame(), culprit.route(), culprit.call(), culprit.kind().toString(),
				hold.group(), hold.unmanaged(), LoopDescriptor.millis(hold.total()),
				LoopDescriptor.millis(hold.longest()), hold.lastSeenAt().toString(), culprit.stack());
	}

}
