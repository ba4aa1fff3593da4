package io.eventloops.loop;

import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

import io.eventloops.internal.queue.TaskLimits;
import io.eventloops.internal.queue.TaskOrigin;
import io.eventloops.internal.selector.SelectorIoHandler;
import io.eventloops.internal.selector.SelectorOptions;
import io.eventloops.internal.transport.TransportSupport;
import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a group's loops are made from.
 *
 * @param settings the settings in effect
 * @param transport the transport's classes
 * @param selectorOptions how NIO loops open their selectors
 * @param trialSelector what a selector opened on trial got, which stands in for that of a
 * loop that has not started; {@code null} on a native transport
 * @param threads starts the loops' threads
 * @param taskLimits the limits of each loop's queue
 * @param sheddingLog the log that the loops share
 * @param recoveries how often one of the loops has stopped shedding
 */
record GroupConfiguration(GroupSettings settings, TransportSupport transport, SelectorOptions selectorOptions,
		@Nullable SelectorStatus trialSelector, LoopThreads threads, TaskLimits.Options taskLimits,
		SheddingLog sheddingLog, AtomicLong recoveries) {

	private static final InternalLogger logger = InternalLoggerFactory.getInstance(ManagedEventLoopGroup.class);

	/** Works it out from a builder's values, and logs the result. */
	static GroupConfiguration of(String name, Transport transport, GroupValues values) {
		TransportSupport support = transport.requireSupport();
		GroupSettings settings = values.toSettings(name, transport);
		SelectorOptions options = new SelectorOptions(values.selectorProvider, values.disableOptimization,
				settings.selector().rebuildThreshold());
		SelectorStatus trial = (transport == Transport.NIO) ? trySelector(options) : null;
		String selector = (trial == null) ? ""
				: ", selector mode " + trial.mode().name().toLowerCase(Locale.ROOT) + " (" + trial.reason() + ")";
		logger.info("Event loop group '{}': {} {} {}{}", name, values.threads, transport,
				(values.threads == 1) ? "loop" : "loops", selector);
		GroupSettings.PendingTasks tasks = settings.pendingTasks();
		return new GroupConfiguration(settings, support, options, trial,
				new LoopThreads(values.threadFactory, values.daemon),
				new TaskLimits.Options(tasks.highWaterMark(), tasks.max(), settings.property("pending-tasks.max"),
						tasks.maxWait(), new TaskOrigin(tasks.libraryPackages()), values.nonBlockingThreads),
				new SheddingLog(settings), new AtomicLong());
	}

	private static SelectorStatus trySelector(SelectorOptions options) {
		SelectorIoHandler trial = new SelectorIoHandler(options);
		trial.destroy();
		return SelectorStatus.of(trial);
	}

}
