package io.eventloops.actuate;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.LoopSnapshot;
import io.eventloops.loop.LoopState;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.watchdog.Stall;
import io.eventloops.watchdog.Watchdog;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/**
 * DOWN while a loop is dead or has been stalled for {@code stall.unhealthy-after}. The
 * details name each such loop.
 */
public class EventLoopsHealthIndicator implements HealthIndicator {

	private final List<LoopMonitor> loops;

	private final Watchdog watchdog;

	/**
	 * Creates the indicator.
	 * @param groups the groups to judge
	 * @param watchdog their watchdog
	 */
	public EventLoopsHealthIndicator(Collection<? extends ManagedEventLoopGroup> groups, Watchdog watchdog) {
		this.loops = groups.stream().flatMap((group) -> group.monitors().stream()).toList();
		this.watchdog = watchdog;
	}

	@Override
	public Health health() {
		Map<String, String> faults = new LinkedHashMap<>();
		for (LoopMonitor loop : this.loops) {
			String fault = faultOf(loop);
			if (fault != null) {
				faults.put(loop.name(), fault);
			}
		}
		return (faults.isEmpty() ? Health.up() : Health.down()).withDetail("loops", this.loops.size())
			.withDetails(faults)
			.build();
	}

	private @Nullable String faultOf(LoopMonitor loop) {
		LoopSnapshot snapshot = loop.snapshot();
		if (snapshot.state() == LoopState.TERMINATED) {
			return (snapshot.failure() != null) ? "killed by " + snapshot.failure() : "shut down";
		}
		Stall stall = this.watchdog.currentStall(loop);
		if (stall != null && stall.duration().compareTo(loop.settings().stall().unhealthyAfter()) >= 0) {
			return "stalled for " + stall.duration().toMillis() + " ms in " + stall.frame();
		}
		return null;
	}

}
