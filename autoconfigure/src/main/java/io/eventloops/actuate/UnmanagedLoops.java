package io.eventloops.actuate;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.eventloops.loop.LoopMonitor;

/**
 * Finds the threads of Netty loops, shaded ones included, that are not among ours. A loop
 * is known by the bottom of its stack. Taking stacks stops the JVM, so the verdict on a
 * thread is kept.
 */
final class UnmanagedLoops {

	private static final List<String> LOOP_CLASSES = List.of(".channel.SingleThreadIoEventLoop",
			".channel.nio.NioEventLoop", ".channel.epoll.EpollEventLoop", ".channel.kqueue.KQueueEventLoop",
			"io.eventloops.loop.ManagedEventLoop");

	private final List<LoopMonitor> managed;

	/** Whether it is a loop, by thread id. */
	private final Map<Long, Boolean> known = new HashMap<>();

	private final Set<Long> seenOnce = new HashSet<>();

	UnmanagedLoops(List<LoopMonitor> managed) {
		this.managed = managed;
	}

	synchronized List<String> threadNames() {
		ThreadMXBean threads = ManagementFactory.getThreadMXBean();
		Set<Long> others = Arrays.stream(threads.getAllThreadIds()).boxed().collect(Collectors.toSet());
		others.removeAll(managedIds());
		this.known.keySet().retainAll(others);
		this.seenOnce.retainAll(others);
		long[] fresh = others.stream().filter((id) -> !this.known.containsKey(id)).mapToLong((id) -> id).toArray();
		if (fresh.length > 0) {
			alive(threads.getThreadInfo(fresh, Integer.MAX_VALUE)).forEach(this::classify);
		}
		// One of ours may have started since the first look.
		this.known.keySet().removeAll(managedIds());
		long[] loops = this.known.entrySet()
			.stream()
			.filter(Map.Entry::getValue)
			.mapToLong(Map.Entry::getKey)
			.toArray();
		return alive(threads.getThreadInfo(loops)).map(ThreadInfo::getThreadName).sorted().toList();
	}

	private void classify(ThreadInfo thread) {
		List<StackTraceElement> stack = List.of(thread.getStackTrace());
		boolean loop = stack.stream()
			.anyMatch((frame) -> frame.getMethodName().equals("run")
					&& LOOP_CLASSES.stream().anyMatch(frame.getClassName()::endsWith));
		// A new thread may not have reached its loop yet, so "no" has to be said twice.
		if (loop || !this.seenOnce.add(thread.getThreadId())) {
			this.known.put(thread.getThreadId(), loop);
		}
	}

	private Set<Long> managedIds() {
		return this.managed.stream()
			.map(LoopMonitor::thread)
			.filter(Objects::nonNull)
			.map(Thread::getId)
			.collect(Collectors.toSet());
	}

	private static Stream<ThreadInfo> alive(ThreadInfo[] threads) {
		return Arrays.stream(threads).filter(Objects::nonNull);
	}

}
