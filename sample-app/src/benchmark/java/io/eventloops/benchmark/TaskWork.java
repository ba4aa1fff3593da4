package io.eventloops.benchmark;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.Future;

/**
 * Work that hands tasks and timers to loops.
 */
final class TaskWork {

	private TaskWork() {
	}

	static void handOff(Peer peer) {
		ring(peer, 2, 1, "Hand-off to another loop and back");
	}

	static void handOffWithMoreLoopsThanCores(Peer peer) {
		int loops = 4 * Runtime.getRuntime().availableProcessors();
		ring(peer, loops, loops / 2, "Hand-off and back, 4 loops a core");
	}

	private static void ring(Peer peer, int threads, int pairs, String row) {
		AtomicBoolean running = new AtomicBoolean(true);
		CountDownLatch stopped = new CountDownLatch(pairs);
		try (Loops loops = peer.open(threads)) {
			List<Tally> trips = Stream.generate(Tally::new).limit(pairs).toList();
			for (int i = 0; i < pairs; i++) {
				EventLoop here = loops.loop(2 * i);
				EventLoop there = loops.loop(2 * i + 1);
				Tally tally = trips.get(i);
				here.execute(new Runnable() {

					private final Runnable back = this::comeBack;

					private void comeBack() {
						here.execute(this);
					}

					@Override
					public void run() {
						tally.run();
						if (running.get()) {
							there.execute(this.back);
						}
						else {
							stopped.countDown();
						}
					}

				});
			}
			Stopwatch.watch(row, loops, Stopwatch.MEASURE_MILLIS, () -> trips.stream().mapToLong(Tally::count).sum())
				.report();
			running.set(false);
			Blocking.await(stopped);
		}
	}

	static void bursts(Peer peer) {
		try (Loops loops = peer.open(1)) {
			for (int size : new int[] { 1, 16, 300, 3000 }) {
				burst(loops, size, "Bursts of " + size + " from another thread, per task").report();
			}
			burst(loops, 1_000_000, "A million tasks at once, per task").report();
		}
	}

	static Sample burst(Loops loops, int size, String row) {
		EventLoop loop = loops.loop(0);
		Tally task = new Tally();
		Tally last = new Tally();
		return Stopwatch.repeat(row, loops, () -> {
			long done = last.count();
			for (int i = 1; i < size; i++) {
				loop.execute(task);
			}
			loop.execute(last);
			last.spinUntil(done + 1);
			return size;
		});
	}

	/**
	 * Each task is a new object of one of three classes, and reads what its producer
	 * wrote.
	 */
	static void variedBursts(Peer peer) {
		try (Loops loops = peer.open(1)) {
			EventLoop loop = loops.loop(0);
			Tally sum = new Tally();
			Tally last = new Tally();
			for (int size : new int[] { 16, 700, 20_000 }) {
				Stopwatch.repeat("Bursts of " + size + " varied tasks, per task", loops, () -> {
					long done = last.count();
					for (int i = 1; i < size; i++) {
						loop.execute(variedTask(i, sum));
					}
					loop.execute(last);
					last.spinUntil(done + 1);
					return size;
				}).report();
			}
		}
	}

	private static Runnable variedTask(int number, Tally sum) {
		return switch (number % 3) {
			case 0 -> () -> sum.add(number);
			case 1 -> () -> sum.add(Long.bitCount(number * 6364136223846793005L));
			default -> {
				int[] payload = { number, number + 1, number + 2 };
				yield () -> sum.add(payload[0] + payload[2]);
			}
		};
	}

	static void fourProducers(Peer peer) {
		AtomicBoolean running = new AtomicBoolean(true);
		try (Loops loops = peer.open(1)) {
			EventLoop loop = loops.loop(0);
			Tally task = new Tally();
			List<Thread> producers = IntStream.range(0, 4).mapToObj((index) -> new Thread(() -> {
				Semaphore done = new Semaphore(0);
				Runnable last = done::release;
				while (running.get()) {
					for (int i = 0; i < 300; i++) {
						loop.execute(task);
					}
					loop.execute(last);
					done.acquireUninterruptibly();
				}
			})).toList();
			producers.forEach(Thread::start);
			Stopwatch.watch("Bursts of 300 from four threads, per task", loops, Stopwatch.MEASURE_MILLIS, task::count)
				.report();
			running.set(false);
			producers.forEach(Blocking::join);
		}
	}

	static void submit(Peer peer) {
		try (Loops loops = peer.open(1)) {
			Tally task = new Tally();
			for (int size : new int[] { 100, 1000 }) {
				Stopwatch.repeat("submit, " + size + " at a time, per task", loops, () -> {
					for (int i = 1; i < size; i++) {
						loops.loop(0).submit(task);
					}
					loops.loop(0).submit(task).syncUninterruptibly();
					return size;
				}).report();
			}
		}
	}

	static void timers(Peer peer) {
		try (Loops loops = peer.open(1)) {
			EventLoop loop = loops.loop(0);
			for (int size : new int[] { 1000, 10_000 }) {
				Stopwatch.repeat("Schedule and cancel on the loop, " + size + " timers", loops, () -> {
					loop.submit(() -> scheduleAndCancel(loop, size)).syncUninterruptibly();
					return size;
				}).report();
				Stopwatch.repeat("Schedule and cancel from outside, " + size + " timers", loops, () -> {
					scheduleAndCancel(loop, size);
					loop.submit(() -> "drained").syncUninterruptibly();
					return size;
				}).report();
			}
			lateness(loops);
		}
	}

	private static void scheduleAndCancel(EventLoop loop, int size) {
		Future<?>[] timers = new Future<?>[size];
		Runnable never = new Tally();
		for (int i = 0; i < size; i++) {
			timers[i] = loop.schedule(never, 60_000 + (i * 7919L) % 1000, TimeUnit.MILLISECONDS);
		}
		for (Future<?> timer : timers) {
			timer.cancel(false);
		}
	}

	private static void lateness(Loops loops) {
		double[] late = new double[200];
		long cpu = loops.cpuNanos();
		for (int i = 0; i < late.length; i++) {
			long delay = 500_000 + (i * 79_190L) % 2_000_000;
			long due = System.nanoTime() + delay;
			late[i] = (double) (loops.loop(0)
				.schedule(System::nanoTime, delay, TimeUnit.NANOSECONDS)
				.syncUninterruptibly()
				.getNow() - due);
		}
		new Sample("Timer lateness, median", "ns", Sample.quantile(late, 0.5),
				(double) (loops.cpuNanos() - cpu) / late.length)
			.report();
	}

	static void next(Peer peer) {
		for (int threads : new int[] { 8, 80 }) {
			next(peer, threads, "round-robin");
			next(peer, threads, "least-loaded");
		}
	}

	/** Every fourth connection stays, which round-robin puts all on one loop of four. */
	static void unevenConnections(Peer peer) {
		try (Loops loops = peer.open(4, "eventloops.chooser=least-loaded")) {
			Map<EventLoop, Integer> staying = new HashMap<>();
			for (int i = 0; i < 1600; i++) {
				Channel channel = ((EventLoop) loops.group().next()).register(new NioSocketChannel())
					.syncUninterruptibly()
					.channel();
				if (i % 4 == 0) {
					staying.merge(channel.eventLoop(), 1, Integer::sum);
				}
				else {
					channel.close().syncUninterruptibly();
				}
			}
			Sample.report("Fullest of 4 loops when every 4th connection stays, least-loaded", "channels",
					Collections.max(staying.values()));
		}
	}

	/** Netty has only round-robin, which stands in for both. */
	private static void next(Peer peer, int threads, String chooser) {
		try (Loops loops = peer.open(threads, "eventloops.chooser=" + chooser)) {
			for (int i = 0; i < threads; i++) {
				// With nothing to do, the first loop looked at would be the least loaded.
				loops.loop(i).register(new NioSocketChannel()).syncUninterruptibly();
			}
			Stopwatch.repeat("next(), " + chooser + ", " + threads + " loops", loops, () -> {
				long picked = 0;
				for (int i = 0; i < 10_000; i++) {
					picked += (loops.group().next() != null) ? 1 : 0;
				}
				return picked;
			}).report();
		}
	}

}
