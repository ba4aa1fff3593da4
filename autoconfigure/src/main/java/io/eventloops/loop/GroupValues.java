package io.eventloops.loop;

import java.nio.channels.spi.SelectorProvider;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.function.Predicate;

import io.eventloops.loop.internal.Durations;
import io.eventloops.loop.internal.InvalidSettingException;
import io.netty.util.concurrent.FastThreadLocalThread;
import io.netty.util.internal.SystemPropertyUtil;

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

	int highWaterMark = 65_536;

	int max = Math.max(1, SystemPropertyUtil.getInt("io.netty.eventLoop.maxPendingTasks", Integer.MAX_VALUE));

	Duration maxWait = Duration.ofMillis(10);

	final Set<String> libraryPackages = new LinkedHashSet<>(TaskOrigin.IO_LIBRARIES);

	Duration taskSlice = Duration.ofNanos(250_000);

	Duration idleSpin = Duration.ofNanos(20_000);

	Chooser chooser = Chooser.ROUND_ROBIN;

	Duration stallThreshold = Duration.ofSeconds(1);

	Duration unhealthyAfter = Duration.ofSeconds(10);

	Duration quietPeriod = Duration.ZERO;

	Duration shutdownTimeout = Duration.ofSeconds(15);

	SelectorProvider selectorProvider = SelectorProvider.provider();

	ThreadFactory threadFactory = FastThreadLocalThread::new;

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
				new GroupSettings.PendingTasks(Math.min(this.highWaterMark, this.max),
						(this.max != Integer.MAX_VALUE) ? this.max : null, this.maxWait,
						List.copyOf(this.libraryPackages)),
				this.taskSlice, this.idleSpin, this.chooser,
				new GroupSettings.Stall(this.stallThreshold,
						Collections.max(List.of(this.stallThreshold, this.unhealthyAfter))),
				new GroupSettings.Shutdown(this.quietPeriod, this.shutdownTimeout));
	}

}
