package io.eventloops.benchmark;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

import io.eventloops.actuate.EventLoopsEndpoint;
import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.LoopState;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.EventExecutor;
import tools.jackson.databind.json.JsonMapper;

/**
 * What monitoring and an idle group cost.
 */
final class MonitoringWork {

	private MonitoringWork() {
	}

	static void throughput(Peer peer) {
		try (Loops loops = peer.open(1)) {
			// A difference this small shows only in many samples, once the compilers
			// rest.
			Stream.generate(() -> TaskWork.burst(loops, 3000, "Bursts of 3000, watched and unwatched"))
				.limit(12)
				.skip(5)
				.forEach(Sample::report);
		}
	}

	static void heap(Peer peer) {
		// The first group loads classes, and a context costs the same whatever its size.
		heapOf(peer, 1);
		// The small group goes first: one that has just closed can still be reachable.
		long small = heapOf(peer, 1);
		Sample.report("Heap per running loop", "B", (double) (heapOf(peer, 129) - small) / 128);
	}

	private static long heapOf(Peer peer, int threads) {
		try (Loops loops = peer.open(threads)) {
			System.gc();
			// Current usage would count the buffer that each thread takes to allocate in.
			return ManagementFactory.getMemoryPoolMXBeans()
				.stream()
				.filter((pool) -> pool.getType() == MemoryType.HEAP)
				.mapToLong((pool) -> pool.getCollectionUsage().getUsed())
				.sum();
		}
	}

	static void idle(Peer peer) {
		try (Loops loops = peer.open(8)) {
			// Past the watchdog's first look at each thread, which is done once.
			Stopwatch.pause(5000);
			long before = loops.cpuNanos() + watchdogCpuNanos();
			Stopwatch.pause(2000);
			Sample.report("Idle: 8 loops and the watchdog", "% of a core",
					(double) (loops.cpuNanos() + watchdogCpuNanos() - before) / 2e9 * 100);
		}
	}

	static long watchdogCpuNanos() {
		return Thread.getAllStackTraces()
			.keySet()
			.stream()
			.filter((thread) -> thread.getName().equals("eventloops-watchdog"))
			.mapToLong((thread) -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()))
			.sum();
	}

	static void stallDetection(Peer peer) {
		try (Loops loops = peer.open(1, "eventloops.stall.threshold=20ms")) {
			LoopMonitor monitor = ((ManagedEventLoopGroup) loops.group()).monitors().get(0);
			Sample.report("Detecting a stall at a 20 ms threshold, worst of 20", "ns", DoubleStream.generate(() -> {
				CountDownLatch release = new CountDownLatch(1);
				long since = stall(loops.loop(0), monitor, release);
				long took = System.nanoTime() - since;
				release.countDown();
				Stopwatch.pause(7);
				return (double) took;
			}).limit(20).max().orElseThrow());
		}
	}

	static void answers(Peer peer) throws IOException {
		for (int threads : new int[] { 64, 640 }) {
			Beans beans = new Beans(threads);
			CountDownLatch release = new CountDownLatch(1);
			try (EchoClient client = new EchoClient();
					Loops loops = new Loops(beans.group(), NioServerSocketChannel.class, beans::close)) {
				client.start(loops.listen(new EchoHandler()), 10_000, EchoClient.SILENT);
				stall(loops.loop(0), beans.group().monitors().get(0), release);
				EventLoopsEndpoint endpoint = beans.get(EventLoopsEndpoint.class);
				String size = ", " + threads + " loops, one stalled, 10000 connections";
				Sample.report("Endpoint as JSON" + size, "ns",
						median(() -> JsonMapper.shared().writeValueAsString(endpoint.eventLoops())));
				Sample.report("Prometheus scrape" + size, "ns", median(beans::scrape));
				release.countDown();
				client.stop();
			}
		}
	}

	/** Returns when the stall is detected, with the time at which it began. */
	private static long stall(EventExecutor loop, LoopMonitor monitor, CountDownLatch release) {
		AtomicLong since = new AtomicLong();
		loop.execute(() -> {
			since.set(System.nanoTime());
			Blocking.await(release);
		});
		while (monitor.state() != LoopState.STALLED) {
			LockSupport.parkNanos(100_000);
		}
		return since.get();
	}

	private static double median(Supplier<String> answer) {
		return Sample.quantile(DoubleStream.generate(() -> {
			long start = System.nanoTime();
			if (!answer.get().contains("eventloop-default-63")) {
				throw new IllegalStateException("A loop is missing from the answer");
			}
			return (double) (System.nanoTime() - start);
		}).limit(15).toArray(), 0.5);
	}

}
