package io.eventloops.autoconfigure.internal.properties;

import java.time.Duration;
import java.util.List;

import io.eventloops.loop.Chooser;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.Transport;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.PropertyMapper;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What the user wrote for one group, or at the top level for all. What is absent stays
 * {@code null}, so that it is inherited; the defaults are the builder's.
 *
 * @param threads Number of loops, from 1 to 1024. Defaults to the available processors,
 * at least 2.
 * @param transport How the loops talk to the kernel. Only named groups can use another
 * transport than nio.
 * @param selector Settings of NIO selectors.
 * @param pendingTasks Limits of each loop's task queue.
 * @param taskSlice Time between two looks at the sockets while tasks that a look need not
 * wait for keep coming.
 * @param idleSpin Longest time that a loop spins for a task before it sleeps. 0 turns
 * spinning off.
 * @param chooser How the loop for a new channel or task is picked.
 * @param stall When a loop counts as stalled.
 * @param shutdown How the loops end.
 */
@ConfigurationProperties(EventLoopsProperties.PREFIX)
public record GroupProperties(@Nullable Integer threads, @Nullable Transport transport, @DefaultValue Selector selector,
		@DefaultValue PendingTasks pendingTasks, @Nullable Duration taskSlice, @Nullable Duration idleSpin,
		@Nullable Chooser chooser, @DefaultValue Stall stall, @DefaultValue Shutdown shutdown) {

	void applyTo(EventLoopGroupBuilder builder) {
		PropertyMapper map = PropertyMapper.get();
		map.from(this.threads).to(builder::threads);
		map.from(this.selector.disableOptimization()).to(builder::disableOptimization);
		map.from(this.selector.rebuildThreshold()).to(builder::rebuildThreshold);
		map.from(this.pendingTasks.highWaterMark()).to(builder::highWaterMark);
		map.from(this.pendingTasks.max()).to(builder::maxPendingTasks);
		map.from(this.pendingTasks.maxWait()).to(builder::maxWait);
		map.from(this.pendingTasks.libraryPackages()).to(builder::libraryPackages);
		map.from(this.taskSlice).to(builder::taskSlice);
		map.from(this.idleSpin).to(builder::idleSpin);
		map.from(this.chooser).to(builder::chooser);
		map.from(this.stall.threshold()).to(builder::stallThreshold);
		map.from(this.stall.unhealthyAfter()).to(builder::unhealthyAfter);
		map.from(this.shutdown.quietPeriod()).to(builder::shutdownQuietPeriod);
		map.from(this.shutdown.timeout()).to(builder::shutdownTimeout);
	}

	/**
	 * Settings of NIO selectors.
	 *
	 * @param disableOptimization Whether selectors keep their own hash set of ready keys
	 * instead of an array.
	 * @param rebuildThreshold Early returns in a row after which a selector is rebuilt, 3
	 * or more. 0 never rebuilds.
	 */
	public record Selector(@Nullable Boolean disableOptimization, @Nullable Integer rebuildThreshold) {
	}

	/**
	 * Limits of each loop's task queue.
	 *
	 * @param highWaterMark Pending tasks per loop from which producers are slowed. Never
	 * above max. The default follows the heap and the number of loops, from 256 to 65536.
	 * @param max Pending tasks per loop from which the application's tasks are refused.
	 * No limit by default.
	 * @param maxWait How long a producer that may block waits for room below the
	 * high-water mark.
	 * @param libraryPackages Packages of further I/O libraries whose tasks are never
	 * refused.
	 */
	public record PendingTasks(@Nullable Integer highWaterMark, @Nullable Integer max, @Nullable Duration maxWait,
			@Nullable List<String> libraryPackages) {
	}

	/**
	 * When a loop counts as stalled.
	 *
	 * @param threshold How long one task or I/O handler may hold a loop before it is
	 * reported.
	 * @param unhealthyAfter How long a stall may last before the health indicator is
	 * DOWN.
	 */
	public record Stall(@Nullable Duration threshold, @Nullable Duration unhealthyAfter) {
	}

	/**
	 * How the loops end.
	 *
	 * @param quietPeriod How long no task must have come before a loop that is shutting
	 * down ends.
	 * @param timeout How long a shutdown may take.
	 */
	public record Shutdown(@Nullable Duration quietPeriod, @Nullable Duration timeout) {
	}

}
