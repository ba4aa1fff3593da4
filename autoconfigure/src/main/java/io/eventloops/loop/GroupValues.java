package io.eventloops.loop;

import java.nio.channels.spi.SelectorProvider;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.function.Predicate;

import io.eventloops.internal.queue.TaskOrigin;
import io.eventloops.loop.internal.Durations;
import io.eventloops.loop.internal.InvalidSettingException;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.internal.SystemPropertyUtil;
import org.jspecify.annotations.Nullable;

/**
 * What a builder has been told: each setting's default, and the rules between settings.
 */
final class GroupValues {

	static final int MAX_THREADS = 1024;

	/** One or two early returns in a row happen to healthy selectors. */
	static final int MIN_REBUILD_THRESHOLD = 3;

	int threads = Math.min(Math.max(2, Runtime.getRuntime().availableProcessors()), MAX_THREADS);

	boolean disableOptimization = SystemPropertyUtil.getBoolean("io.netty.noKeySetOptimization", false);

	int rebuildThreshold = SystemPropertyUtil.getInt("io.netty.selectorAutoRebuildThreshold", 512);

	@Nullable Integer highWaterMark;

	int max = Math.max(1, SystemPropertyUtil.getInt("io.netty.eventLoop.maxPendingTasks", Integer.MAX_VALUE));

	Duration maxWait = Duration.ofMillis(10);

	final Set<String> libraryPackages = new LinkedHashSet<>(TaskOrigin.IO_LIBRARIES);

	Duration taskSlice = Duration.ofNanos(10_000);

	Duration idleSpin = Duration.ofNanos(20_000);

	Chooser chooser = Chooser.ROUND_ROBIN;

	Duration stallThreshold = Duration.ofSeconds(1);

	Duration unhealthyAfter = Duration.ofSeconds(10);

	boolean shedding;

	Duration sheddingTarget = Duration.ofMillis(30);

	Duration quietPeriod = Duration.ZERO;

	Duration shutdownTimeout = Duration.ofSeconds(15);

	SelectorProvider selectorProvider = SelectorProvider.provider();

	ThreadFactory threadFactory = new DefaultThreadFactory("eventloop", Thread.MAX_PRIORITY);

	boolean daemon;

	Predicate<Thread> nonBlockingThreads = (thread) -> false;

	GroupSettings toSettings(String name, Transport transport) {
		if (this.quietPeriod.compareTo(this.shutdownTimeout) > 0) {
			throw new InvalidSettingException("shutdown.quiet-period", this.quietPeriod,
					"a time up to shutdown.timeout, which is " + Durations.format(this.shutdownTimeout));
		}
		return new GroupSettings(name, this.threads, transport,
				new GroupSettings.Selector(this.disableOptimization,
						(this.rebuildThreshold < MIN_REBUILD_THRESHOLD) ? 0 : this.rebuildThreshold),
				new GroupSettings.PendingTasks(Math.min(highWaterMark(), this.max),
						(this.max != Integer.MAX_VALUE) ? this.max : null, this.maxWait,
						List.copyOf(this.libraryPackages)),
				this.taskSlice, this.idleSpin, this.chooser,
				new GroupSettings.Stall(this.stallThreshold,
						Collections.max(List.of(this.stallThreshold, this.unhealthyAfter))),
				new GroupSettings.Shutdown(this.quietPeriod, this.shutdownTimeout),
				new GroupSettings.Shedding(this.shedding, this.sheddingTarget));
	}

	/** By default, full queues of 1 KB tasks take an eighth of the heap. */
	private int highWaterMark() {
		long fitting = Runtime.getRuntime().maxMemory() / 8 / 1024 / this.threads;
		return (this.highWaterMark != null) ? this.highWaterMark : (int) Math.max(256, Math.min(fitting, 65_536));
	}

}
