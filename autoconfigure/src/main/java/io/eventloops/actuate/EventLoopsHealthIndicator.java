package io.eventloops.actuate;

import java.util.Collection;
import java.util.List;
import java.util.Map;

import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.watchdog.Watchdog;

import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/**
 * DOWN while a loop is dead or has been stalled for {@code stall.unhealthy-after}, and
 * while the watchdog cannot work. The details name each fault.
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
		Map<String, String> faults = HealthDescriptor.of(this.loops, this.watchdog).faults();
		return (faults.isEmpty() ? Health.up() : Health.down()).withDetail("loops", this.loops.size())
			.withDetails(faults)
			.build();
	}

}
