package io.eventloops.watchdog;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

import org.jspecify.annotations.Nullable;

/**
 * Asks the JVM about threads, by their ids. Only {@link #stacks} stops the JVM.
 */
final class ThreadSampler {

	/** The CPU time of a thread that has ended, or in a JVM that does not measure it. */
	static final long UNKNOWN = -1;

	final List<RouteFinder> routeFinders = new CopyOnWriteArrayList<>();

	private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

	private final CodeOwners owners;

	ThreadSampler(List<String> applicationPackages) {
		this.owners = new CodeOwners(applicationPackages);
	}

	long startedThreads() {
		return this.threads.getTotalStartedThreadCount();
	}

	long cpuNanos(long id) {
		return this.threads.isThreadCpuTimeSupported() ? this.threads.getThreadCpuTime(id) : UNKNOWN;
	}

	boolean isInNativeCode(long id) {
		ThreadInfo info = this.threads.getThreadInfo(id);
		return info != null && info.isInNative();
	}

	/** Takes stacks in one stop of the JVM. A thread that has ended has no entry. */
	Map<Long, LoopStack> stacks(long... ids) {
		Map<Long, LoopStack> stacks = new HashMap<>();
		if (ids.length > 0) {
			for (ThreadInfo info : this.threads.getThreadInfo(ids, Integer.MAX_VALUE)) {
				if (info != null && info.getStackTrace().length > 0) {
					stacks.put(info.getThreadId(), new LoopStack(info, this.owners));
				}
			}
		}
		return stacks;
	}

	Culprit culprit(LoopStack stack, boolean usingCpu) {
		return stack.culprit(usingCpu, this::routeOf);
	}

	private @Nullable String routeOf(List<StackTraceElement> stack) {
		for (RouteFinder finder : this.routeFinders) {
			String route = finder.routeOf(stack);
			if (route != null) {
				return route;
			}
		}
		return null;
	}

}
