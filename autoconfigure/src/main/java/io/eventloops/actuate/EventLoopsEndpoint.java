package io.eventloops.actuate;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.watchdog.UnmanagedPool;
import io.eventloops.watchdog.Watchdog;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;

/**
 * The read-only {@code eventloops} endpoint. It never waits for a loop.
 */
@Endpoint(id = "eventloops")
public class EventLoopsEndpoint {

	private final Map<String, ManagedEventLoopGroup> groups = new LinkedHashMap<>();

	private final List<LoopMonitor> loops;

	private final Watchdog watchdog;

	private final Supplier<Map<String, IntegrationStatus>> integrations;

	/**
	 * Creates the endpoint.
	 * @param groups the groups to show
	 * @param watchdog their watchdog
	 * @param integrations gives the status of each integration, by name
	 */
	public EventLoopsEndpoint(Collection<? extends ManagedEventLoopGroup> groups, Watchdog watchdog,
			Supplier<Map<String, IntegrationStatus>> integrations) {
		groups.forEach((group) -> this.groups.put(group.settings().name(), group));
		this.loops = groups.stream().flatMap((group) -> group.monitors().stream()).toList();
		this.watchdog = watchdog;
		this.integrations = integrations;
	}

	/**
	 * Describes everything.
	 * @return health, holds, groups, past stalls, integrations and unmanaged loops
	 */
	@ReadOperation
	public EventLoopsDescriptor eventLoops() {
		Map<String, GroupDescriptor> described = new LinkedHashMap<>();
		this.groups.forEach((name, group) -> described.put(name, GroupDescriptor.of(group, this.watchdog)));
		List<UnmanagedPool> pools = this.watchdog.unmanagedPools();
		return new EventLoopsDescriptor(HealthDescriptor.of(this.loops, this.watchdog),
				this.watchdog.holds().stream().map(HoldDescriptor::of).toList(), described,
				this.watchdog.pastStalls().stream().map(StallSiteDescriptor::of).toList(), this.integrations.get(),
				pools.stream().flatMap((pool) -> pool.loops().stream()).sorted().toList(),
				pools.stream().map(UnmanagedPoolDescriptor::of).toList());
	}

	/**
	 * Describes one group.
	 * @param group the group's name
	 * @return the group, or {@code null} (on the web, a 404) if there is none of that
	 * name
	 */
	@ReadOperation
	public @Nullable GroupDescriptor group(@Selector String group) {
		ManagedEventLoopGroup found = this.groups.get(group);
		return (found != null) ? GroupDescriptor.of(found, this.watchdog) : null;
	}

	/**
	 * The whole answer.
	 *
	 * @param health what the health indicator would say
	 * @param holds the code that has held loops, the longest total first
	 * @param groups the groups, by name
	 * @param stalls the stalls that have ended, by application frame
	 * @param integrations the integrations, by name
	 * @param unmanaged the names of Netty loop threads that belong to none of the groups
	 * @param unmanagedPools those loops, summed up by pool
	 */
	public record EventLoopsDescriptor(HealthDescriptor health, List<HoldDescriptor> holds,
			Map<String, GroupDescriptor> groups, List<StallSiteDescriptor> stalls,
			Map<String, IntegrationStatus> integrations, List<String> unmanaged,
			List<UnmanagedPoolDescriptor> unmanagedPools) implements OperationResponseBody {
	}

}
