package io.eventloops.loop;

import java.nio.channels.spi.SelectorProvider;
import java.time.Duration;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.function.Predicate;

import io.eventloops.loop.internal.InvalidSettingException;

import static io.eventloops.loop.internal.InvalidSettingException.inRange;

/**
 * Builds a group of event loops, with or without Spring. <pre>{@code
 * try (var group = new EventLoopGroupBuilder("ingest").threads(2).maxPendingTasks(100_000).build()) {
 *     new ServerBootstrap().group(group).channel(NioServerSocketChannel.class) ...
 * }
 * }</pre> A value out of range throws {@link IllegalArgumentException}. A loop gets its
 * thread and its descriptors when it is first used.
 */
public final class EventLoopGroupBuilder {

	private static final Duration HOUR = Duration.ofHours(1);

	private final String name;

	private final GroupValues values = new GroupValues();

	/**
	 * Starts a group with default settings.
	 * @param name up to 64 letters, digits and dashes; its threads are called
	 * {@code eventloop-<name>-<index>}
	 */
	public EventLoopGroupBuilder(String name) {
		if (!name.matches("[A-Za-z0-9][A-Za-z0-9-]{0,63}")) {
			throw new InvalidSettingException("name", name, "up to 64 letters, digits and dashes");
		}
		this.name = name;
	}

	/**
	 * Tells which group is being built.
	 * @return its name
	 */
	public String name() {
		return this.name;
	}

	/**
	 * Sets the number of loops.
	 * @param threads 1 to 1,024; by default the available processors, at least 2
	 * @return this builder
	 */
	public EventLoopGroupBuilder threads(int threads) {
		this.values.threads = inRange("threads", threads, 1, GroupValues.MAX_THREADS);
		return this;
	}

	/**
	 * Sets whether selectors keep their own hash set of ready keys.
	 * @param disable by default {@code io.netty.noKeySetOptimization}, or else
	 * {@code false}
	 * @return this builder
	 */
	public EventLoopGroupBuilder disableOptimization(boolean disable) {
		this.values.disableOptimization = disable;
		return this;
	}

	/**
	 * Sets how many early returns in a row get a selector rebuilt.
	 * @param threshold 3 or more, or 0 for never; by default
	 * {@code io.netty.selectorAutoRebuildThreshold}, or else 512
	 * @return this builder
	 */
	public EventLoopGroupBuilder rebuildThreshold(int threshold) {
		if (threshold != 0 && threshold < GroupValues.MIN_REBUILD_THRESHOLD) {
			throw new InvalidSettingException("selector.rebuild-threshold", threshold,
					"0 (never rebuild), or a whole number from " + GroupValues.MIN_REBUILD_THRESHOLD + " up");
		}
		this.values.rebuildThreshold = threshold;
		return this;
	}

	/**
	 * Sets the depth of a loop's queue from which producers are slowed.
	 * @param tasks 1 or more; a lower maximum takes its place. By default, one task for
	 * each 8 KB of the maximum heap, divided among the loops, from 256 to 65,536
	 * @return this builder
	 */
	public EventLoopGroupBuilder highWaterMark(int tasks) {
		this.values.highWaterMark = inRange("pending-tasks.high-water-mark", tasks, 1, Integer.MAX_VALUE);
		return this;
	}

	/**
	 * Sets the exact depth of a loop's queue from which the application's tasks are
	 * refused.
	 * @param tasks 1 or more, {@link Integer#MAX_VALUE} for no limit; by default
	 * {@code io.netty.eventLoop.maxPendingTasks}, or else no limit
	 * @return this builder
	 */
	public EventLoopGroupBuilder maxPendingTasks(int tasks) {
		this.values.max = inRange("pending-tasks.max", tasks, 1, Integer.MAX_VALUE);
		return this;
	}

	/**
	 * Sets how long a producer that may block waits for room below the high-water mark.
	 * @param maxWait 0 to 1 minute, by default 10 ms
	 * @return this builder
	 */
	public EventLoopGroupBuilder maxWait(Duration maxWait) {
		this.values.maxWait = inRange("pending-tasks.max-wait", maxWait, Duration.ZERO, Duration.ofMinutes(1));
		return this;
	}

	/**
	 * Adds I/O libraries whose tasks are never refused. Netty, Reactor, RSocket, R2DBC
	 * drivers, Lettuce and gRPC are always among them.
	 * @param packages package names, each of which includes its subpackages
	 * @return this builder
	 */
	public EventLoopGroupBuilder libraryPackages(Collection<String> packages) {
		this.values.libraryPackages
			.addAll(InvalidSettingException.packageNames("pending-tasks.library-packages", packages));
		return this;
	}

	/**
	 * Sets the time between two looks at the sockets while tasks that a look need not
	 * wait for keep coming.
	 * @param slice 1 us to 1 s, by default 10 us
	 * @return this builder
	 */
	public EventLoopGroupBuilder taskSlice(Duration slice) {
		this.values.taskSlice = inRange("task-slice", slice, Duration.ofNanos(1000), Duration.ofSeconds(1));
		return this;
	}

	/**
	 * Sets the longest that a loop spins for a task before it sleeps. It spins only while
	 * that saves processor time.
	 * @param ceiling up to 1 ms, or 0 for never; by default 20 us
	 * @return this builder
	 */
	public EventLoopGroupBuilder idleSpin(Duration ceiling) {
		this.values.idleSpin = inRange("idle-spin", ceiling, Duration.ZERO, Duration.ofMillis(1));
		return this;
	}

	/**
	 * Sets how a loop is picked for a new channel or task.
	 * @param chooser by default {@link Chooser#ROUND_ROBIN}
	 * @return this builder
	 */
	public EventLoopGroupBuilder chooser(Chooser chooser) {
		this.values.chooser = Objects.requireNonNull(chooser, "chooser");
		return this;
	}

	/**
	 * Sets how long one task or handler may hold a loop before a watchdog reports it.
	 * @param threshold 20 ms to 1 hour, by default 1 s
	 * @return this builder
	 */
	public EventLoopGroupBuilder stallThreshold(Duration threshold) {
		this.values.stallThreshold = inRange("stall.threshold", threshold, Duration.ofMillis(20), HOUR);
		return this;
	}

	/**
	 * Sets how long a stall may last before the group counts as unhealthy.
	 * @param time up to 24 hours, by default 10 s; a higher threshold takes its place
	 * @return this builder
	 */
	public EventLoopGroupBuilder unhealthyAfter(Duration time) {
		this.values.unhealthyAfter = inRange("stall.unhealthy-after", time, Duration.ZERO, Duration.ofDays(1));
		return this;
	}

	/**
	 * Sets how long no task must have come before a loop that is shutting down ends.
	 * @param quietPeriod up to the shutdown timeout, by default 0
	 * @return this builder
	 */
	public EventLoopGroupBuilder shutdownQuietPeriod(Duration quietPeriod) {
		this.values.quietPeriod = inRange("shutdown.quiet-period", quietPeriod, Duration.ZERO, HOUR);
		return this;
	}

	/**
	 * Sets how long a shutdown may take.
	 * @param timeout up to 1 hour, by default 15 s
	 * @return this builder
	 */
	public EventLoopGroupBuilder shutdownTimeout(Duration timeout) {
		this.values.shutdownTimeout = inRange("shutdown.timeout", timeout, Duration.ZERO, HOUR);
		return this;
	}

	/**
	 * Sets whether the loops tell servers to refuse requests during sustained overload.
	 * @param enabled by default {@code false}
	 * @return this builder
	 */
	public EventLoopGroupBuilder shedding(boolean enabled) {
		this.values.shedding = enabled;
		return this;
	}

	/**
	 * Sets the wait that is tolerated during sustained overload.
	 * @param target 1 ms to 1 s, by default 30 ms
	 * @return this builder
	 */
	public EventLoopGroupBuilder sheddingTarget(Duration target) {
		this.values.sheddingTarget = inRange("shedding.target", target, Duration.ofMillis(1), Duration.ofSeconds(1));
		return this;
	}

	/**
	 * Sets where NIO loops get their selectors.
	 * @param provider by default the JVM's
	 * @return this builder
	 */
	public EventLoopGroupBuilder selectorProvider(SelectorProvider provider) {
		this.values.selectorProvider = Objects.requireNonNull(provider, "provider");
		return this;
	}

	/**
	 * Sets where loops get their threads. The group sets their name and daemon flag.
	 * @param factory by default threads like those of a group of Netty's own
	 * @return this builder
	 */
	public EventLoopGroupBuilder threadFactory(ThreadFactory factory) {
		this.values.threadFactory = Objects.requireNonNull(factory, "factory");
		return this;
	}

	/**
	 * Sets whether the JVM may exit while the loops run.
	 * @param daemon by default {@code false}
	 * @return this builder
	 */
	public EventLoopGroupBuilder daemon(boolean daemon) {
		this.values.daemon = daemon;
		return this;
	}

	/**
	 * Adds threads that never wait for room in a queue. Event loop threads never do.
	 * @param threads such as Reactor's {@code Schedulers::isNonBlockingThread}
	 * @return this builder
	 */
	public EventLoopGroupBuilder nonBlockingThreads(Predicate<Thread> threads) {
		this.values.nonBlockingThreads = this.values.nonBlockingThreads.or(threads);
		return this;
	}

	/**
	 * Builds a group of NIO loops, and logs what their selectors get.
	 * @return the group, for the caller to close
	 */
	public ManagedNioEventLoopGroup build() {
		return new ManagedNioEventLoopGroup(
				new GroupMembers(GroupConfiguration.of(this.name, Transport.NIO, this.values)),
				this.values.selectorProvider);
	}

	/**
	 * Builds a group on any transport.
	 * @param transport one that {@linkplain Transport#isAvailable() is available}
	 * @return the group, for the caller to close
	 */
	public ManagedEventLoopGroup build(Transport transport) {
		if (transport == Transport.NIO) {
			return build();
		}
		GroupConfiguration plan = GroupConfiguration.of(this.name, transport, this.values);
		return new NativeEventLoopGroup(new GroupMembers(plan),
				(loop) -> plan.transport().open(loop, plan.selectorOptions()));
	}

}
