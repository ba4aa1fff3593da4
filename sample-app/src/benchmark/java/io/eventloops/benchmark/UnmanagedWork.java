package io.eventloops.benchmark;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;

import io.eventloops.watchdog.Watchdog;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;

/**
 * What watching unmanaged loops costs in a JVM with many threads. It leaves them running.
 */
final class UnmanagedWork {

	private static final String SIZE = "5000 threads and 40 unmanaged loops: ";

	private UnmanagedWork() {
	}

	static void manyThreads() {
		CompletableFuture<Void> never = new CompletableFuture<>();
		for (int i = 0; i < 5000; i++) {
			new Thread(null, never::join, "bystander", 1 << 16).start();
		}
		startLoops("early", 40);
		try (Watchdog watchdog = Watchdog.start(List.of())) {
			report("finding the loops", "ns", (double) timeToFind(watchdog, "early"));
			// Of the whole process, since the JVM's own threads take the stacks.
			report("process CPU while each thread is examined", "% of a core",
					cpuShare(6, UnmanagedWork::processCpuNanos, () -> Stopwatch.pause(100)));
			report("watchdog's CPU later, with 10 new threads a second", "% of a core",
					cpuShare(2, MonitoringWork::watchdogCpuNanos, () -> {
						new Thread(() -> Stopwatch.pause(50)).start();
						Stopwatch.pause(100);
					}));
			startLoops("late", 1);
			report("finding a new loop", "ns", (double) timeToFind(watchdog, "late"));
		}
	}

	private static void startLoops(String name, int count) {
		new MultiThreadIoEventLoopGroup(count, new DefaultThreadFactory(name), NioIoHandler.newFactory())
			.forEach((loop) -> loop.submit(() -> "start").syncUninterruptibly());
	}

	private static long timeToFind(Watchdog watchdog, String name) {
		long start = System.nanoTime();
		CompletableFuture<Long> found = new CompletableFuture<>();
		watchdog.onUnmanagedPool((pool) -> {
			if (pool.name().equals(name)) {
				found.complete(System.nanoTime());
			}
		});
		return found.join() - start;
	}

	private static double cpuShare(int seconds, LongSupplier cpuNanos, Runnable tenthOfASecond) {
		long before = cpuNanos.getAsLong();
		for (int i = 0; i < 10 * seconds; i++) {
			tenthOfASecond.run();
		}
		return (double) (cpuNanos.getAsLong() - before) / (seconds * 1e9) * 100;
	}

	private static long processCpuNanos() {
		return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
	}

	private static void report(String row, String unit, double value) {
		HoldsWork.report(HoldsWork.ON, SIZE + row, unit, value);
	}

}
