package io.eventloops.benchmark;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

import io.netty.channel.EventLoop;

/**
 * An echo beside a task that keeps resubmitting itself, or that another thread keeps
 * queued.
 */
final class FloodWork {

	/** Rounds of arithmetic that take about half a microsecond. */
	private static final int SMALL_JOB = 500;

	private FloodWork() {
	}

	static void run(Peer peer) throws IOException {
		// Unreported, since the compilers take one of the two cores at first.
		flood(peer, "", 1, false);
		Stream
			.of(flood(peer, "empty tasks", 0, false), flood(peer, "small tasks", SMALL_JOB, false),
					flood(peer, "tenfold tasks", 10 * SMALL_JOB, false),
					flood(peer, "small tasks from another thread", SMALL_JOB, true))
			.flatMap(List::stream)
			.forEach(Sample::report);
	}

	private static List<Sample> flood(Peer peer, String kind, int rounds, boolean fromOutside) throws IOException {
		try (Loops loops = peer.open(1);
				Socket socket = new Socket(InetAddress.getLoopbackAddress(), loops.listen(new EchoHandler()))) {
			socket.setTcpNoDelay(true);
			for (int i = 0; i < 10_000; i++) {
				echo(socket);
			}
			Flood flood = new Flood(loops.loop(0), rounds, !fromOutside);
			Thread producer = new Thread(fromOutside ? flood::keepQueued : () -> loops.loop(0).execute(flood));
			producer.start();
			Stopwatch.pause(Stopwatch.WARM_UP_MILLIS);
			double p99 = Sample.quantile(echoes(socket, 0), 0.99);
			long tasks = flood.runs.count();
			long start = System.nanoTime();
			// Paced, or the loop that answers sooner would be given more echoes to serve.
			echoes(socket, 250_000);
			double elapsed = (double) (System.nanoTime() - start);
			double perTask = elapsed / (double) (flood.runs.count() - tasks);
			flood.running = false;
			Blocking.join(producer);
			return List.of(new Sample("Echo p99 beside a flood of " + kind, "ns", p99, Double.NaN),
					new Sample("Per task in that flood of " + kind, "ns", perTask, Double.NaN));
		}
	}

	private static double[] echoes(Socket socket, long interval) throws IOException {
		DoubleStream.Builder latencies = DoubleStream.builder();
		for (long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(600); System.nanoTime() < end;) {
			long latency = echo(socket);
			latencies.add((double) latency);
			LockSupport.parkNanos(interval - latency);
		}
		return latencies.build().toArray();
	}

	private static long echo(Socket socket) throws IOException {
		byte[] message = new byte[64];
		long start = System.nanoTime();
		socket.getOutputStream().write(message);
		SocketWork.read(socket.getInputStream(), message);
		return System.nanoTime() - start;
	}

	private static final class Flood implements Runnable {

		private final Tally runs = new Tally();

		private final EventLoop loop;

		private final int rounds;

		private final boolean resubmits;

		private volatile boolean running = true;

		private long state = 1;

		Flood(EventLoop loop, int rounds, boolean resubmits) {
			this.resubmits = resubmits;
			this.loop = loop;
			this.rounds = rounds;
		}

		/** Tops the queue up to 10,000 tasks, about five times a millisecond. */
		void keepQueued() {
			for (long queued = 0; this.running; LockSupport.parkNanos(150_000)) {
				for (long wanted = this.runs.count() + 10_000; queued < wanted; queued++) {
					this.loop.execute(this);
				}
			}
		}

		@Override
		public void run() {
			long value = this.state;
			for (int i = 0; i < this.rounds; i++) {
				value = (value ^ (value >>> 29)) * 6364136223846793005L;
			}
			this.state = value;
			this.runs.run();
			if (this.resubmits && this.running) {
				this.loop.execute(this);
			}
		}

	}

}
