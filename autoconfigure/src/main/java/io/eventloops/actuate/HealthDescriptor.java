package io.eventloops.actuate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.LoopSnapshot;
import io.eventloops.loop.LoopState;
import io.eventloops.watchdog.Stall;
import io.eventloops.watchdog.Watchdog;
import org.jspecify.annotations.Nullable;

/**
 * The health of the loops, for the endpoint and the indicator.
 *
 * @param status {@code UP}, or {@code DOWN} if there is a fault
 * @param faults what is wrong, under the name of the loop or under {@code watchdog}
 */
public record HealthDescriptor(String status, Map<String, String> faults) {

	static HealthDescriptor of(List<LoopMonitor> loops, Watchdog watchdog) {
		Map<String, String> faults = new LinkedHashMap<>();
		for (LoopMonitor loop : loops) {
			String fault = faultOf(loop, watchdog.currentStall(loop));
			if (fault != null) {
				faults.put(loop.name(), fault);
			}
		}
		String failure = watchdog.failure();
		if (failure != null) {
			faults.put("watchdog", failure);
		}
		return new HealthDescriptor(faults.isEmpty() ? "UP" : "DOWN", faults);
	}

	private static @Nullable String faultOf(LoopMonitor loop, @Nullable Stall stall) {
		LoopSnapshot snapshot = loop.snapshot();
		if (snapshot.state() == LoopState.TERMINATED) {
			return (snapshot.failure() != null) ? "killed by " + snapshot.failure() : "shut down";
		}
		if (stall != null && stall.duration().compareTo(loop.settings().stall().unhealthyAfter()) >= 0) {
			return "stalled for " + stall.duration().toMillis() + " ms in " + stall.frame();
		}
		return null;
	}

}
