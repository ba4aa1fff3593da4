package io.eventloops.loop;

import java.time.Duration;
import java.util.List;

import org.jspecify.annotations.Nullable;

/**
 * The settings that a group runs with. {@link EventLoopGroupBuilder} describes each.
 *
 * @param name the group's name
 * @param threads the number of loops
 * @param transport the loops' transport
 * @param selector the settings of NIO selectors
 * @param pendingTasks the task limits of each loop
 * @param taskSlice the task time between two looks at the sockets
 * @param idleSpin the longest spin before a sleep
 * @param chooser how a loop is picked
 * @param stall when a loop counts as stalled
 * @param shutdown how the group ends
 * @param shedding when requests are refused
 */
public record GroupSettings(String name, int threads, Transport transport, Selector selector, PendingTasks pendingTasks,
		Duration taskSlice, Duration idleSpin, Chooser chooser, Stall stall, Shutdown shutdown, Shedding shedding) {

	/** The name of the group that the top-level properties describe. */
	public static final String DEFAULT_NAME = "default";

	/** The property that sets a key for this group, for messages. */
	String property(String key) {
		String topLevel = "eventloops." + key;
		return this.name.equals(DEFAULT_NAME) ? topLevel
				: "eventloops.groups." + this.name + "." + key + " (or " + topLevel + ")";
	}

	/**
	 * The settings of NIO selectors.
	 *
	 * @param disableOptimization whether selectors keep their own key set
	 * @param rebuildThreshold early returns in a row that cause a rebuild; 0 for never
	 */
	public record Selector(boolean disableOptimization, int rebuildThreshold) {
	}

	/**
	 * The task limits of each loop.
	 *
	 * @param highWaterMark the depth from which producers wait
	 * @param max the depth from which the application's tasks are refused, if there is
	 * one
	 * @param maxWait the longest wait for room
	 * @param libraryPackages the packages whose tasks are never refused
	 */
	public record PendingTasks(int highWaterMark, @Nullable Integer max, Duration maxWait,
			List<String> libraryPackages) {
	}

	/**
	 * When a loop counts as stalled.
	 *
	 * @param threshold how long one task or handler may hold a loop
	 * @param unhealthyAfter how long a stall may last before the group is unhealthy
	 */
	public record Stall(Duration threshold, Duration unhealthyAfter) {
	}

	/**
	 * How a group ends.
	 *
	 * @param quietPeriod how long no task must have come before a loop ends
	 * @param timeout how long it may take at most
	 */
	public record Shutdown(Duration quietPeriod, Duration timeout) {
	}

	/**
	 * When requests are refused.
	 *
	 * @param enabled whether any are
	 * @param target the wait that is tolerated during sustained overload
	 */
	public record Shedding(boolean enabled, Duration target) {
	}

}
