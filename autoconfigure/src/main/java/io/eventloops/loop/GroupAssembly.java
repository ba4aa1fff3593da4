package io.eventloops.loop;

import java.util.Locale;

import io.eventloops.selector.SelectorIoHandler;
import io.eventloops.selector.SelectorOptions;
import io.eventloops.selector.SelectorStatus;
import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;

/**
 * Turns a builder's values into what a group's loops are made from, and logs the result.
 */
final class GroupAssembly {

	private static final InternalLogger logger = InternalLoggerFactory.getInstance(ManagedEventLoopGroup.class);

	private GroupAssembly() {
	}

	static GroupPlan plan(String name, Transport transport, GroupValues values) {
		TransportSupport support = transport.requireSupport();
		GroupSettings settings = values.toSettings(name, transport);
		SelectorOptions options = new SelectorOptions(values.selectorProvider, values.disableOptimization,
				settings.selector().rebuildThreshold());
		SelectorStatus trial = (transport == Transport.NIO) ? trySelector(options) : null;
		String selector = (trial == null) ? ""
				: ", selector mode " + trial.mode().name().toLowerCase(Locale.ROOT) + " (" + trial.reason() + ")";
		logger.info("Event loop group '{}': {} {} {}{}", name, values.threads, transport,
				(values.threads == 1) ? "loop" : "loops", selector);
		LoopThreads threads = new LoopThreads(values.threadFactory, values.daemon);
		return new GroupPlan(settings, support, options, trial, threads, values.nonBlockingThreads);
	}

	private static SelectorStatus trySelector(SelectorOptions options) {
		SelectorIoHandler trial = new SelectorIoHandler(options);
		trial.destroy();
		return trial.status();
	}

}
