package io.eventloops.benchmark;

import java.io.IOException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectableChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

import io.netty.channel.IoEvent;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.nio.NioIoOps;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Time per ready key on a running loop. The keys are those of unbound datagram sockets,
 * which are always writable, and their handles only count.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class ReadyKeysBenchmark {

	private static final int BATCH = 16_384;

	@Param({ "1", "64", "1024", "10000" })
	public int keys;

	@Param("EVENTLOOPS")
	public String peer;

	private final Semaphore batches = new Semaphore(0);

	private Loops loops;

	private int events;

	@Setup
	public void open() throws IOException {
		this.loops = Peer.valueOf(this.peer).open(1);
		List<Handle> handles = new ArrayList<>();
		for (int i = 0; i < this.keys; i++) {
			handles.add(new Handle(DatagramChannel.open().configureBlocking(false)));
		}
		this.loops.loop(0)
			.submit(() -> handles
				.forEach((handle) -> this.loops.group().register(handle).getNow().submit(NioIoOps.WRITE)))
			.syncUninterruptibly();
	}

	@Setup(Level.Iteration)
	public void forgetEarlierBatches() {
		this.batches.drainPermits();
	}

	@Benchmark
	@OperationsPerInvocation(BATCH)
	public void dispatch() throws InterruptedException {
		this.batches.acquire();
	}

	@TearDown
	public void close() {
		this.loops.close();
	}

	private final class Handle implements NioIoHandle {

		private final SelectableChannel channel;

		Handle(SelectableChannel channel) {
			this.channel = channel;
		}

		@Override
		public SelectableChannel selectableChannel() {
			return this.channel;
		}

		@Override
		public void handle(IoRegistration registration, IoEvent event) {
			if (++ReadyKeysBenchmark.this.events % BATCH == 0) {
				ReadyKeysBenchmark.this.batches.release();
			}
		}

		@Override
		public void close() throws IOException {
			this.channel.close();
		}

	}

}
