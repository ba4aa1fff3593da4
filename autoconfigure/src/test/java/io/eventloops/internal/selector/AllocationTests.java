package io.eventloops.internal.selector;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.SelectionKey;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

import com.sun.management.ThreadMXBean;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.testing.SelectorModes;
import io.netty.channel.IoEventLoop;
import io.netty.channel.nio.NioIoOps;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

@Tag("selector-modes")
class AllocationTests {

	private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

	private final AtomicLong events = new AtomicLong();

	@Test
	void collectingAndDispatchingAllocatesNothing() throws IOException {
		ReadyKeys keys = new ReadyKeys();
		FakeKey[] all = new FakeKey[2000];
		for (int i = 0; i < all.length; i++) {
			all[i] = new FakeKey((ops) -> this.events.incrementAndGet()).ready(SelectionKey.OP_READ);
		}
		LongSupplier bytesOfARound = () -> {
			long before = THREADS.getCurrentThreadAllocatedBytes();
			for (FakeKey key : all) {
				keys.accept(key);
			}
			keys.dispatch();
			return THREADS.getCurrentThreadAllocatedBytes() - before;
		};
		// The first two rounds grow an array each.
		long least = Long.MAX_VALUE;
		for (int round = 0; round < 5; round++) {
			least = Math.min(least, bytesOfARound.getAsLong());
		}
		assertThat(least).isZero();
		assertThat(this.events).hasValue(5L * all.length);
	}

	@Test
	void aRunningLoopAllocatesOnlyWhatTheJdkDoes() throws Exception {
		try (ManagedEventLoopGroup group = SelectorModes.builder(SelectorModes.optimized()).build()) {
			IoEventLoop loop = group.next();
			for (int i = 0; i < 64; i++) {
				loop.register(TestHandle.writable((ops) -> this.events.incrementAndGet())).get().submit(NioIoOps.WRITE);
			}
			long[] before = loop.submit(this::bytesAndEvents).get();
			await().until(() -> this.events.get() > before[1] + 200_000);
			long[] after = loop.submit(this::bytesAndEvents).get();
			// The JDK boxes each descriptor in 16 bytes. No object of ours is smaller.
			assertThat((double) (after[0] - before[0]) / (double) (after[1] - before[1])).isLessThan(16.2);
		}
	}

	@Test
	void aTaskAllocatesOnlyItsShareOfTheQueuesArrays() throws Exception {
		try (ManagedEventLoopGroup group = SelectorModes.builder(SelectorModes.optimized()).build()) {
			IoEventLoop loop = group.next();
			Runnable task = this.events::incrementAndGet;
			long least = Long.MAX_VALUE;
			for (int round = 0; round < 5; round++) {
				long before = loop.submit(this::bytesAndEvents).get()[0] + THREADS.getCurrentThreadAllocatedBytes();
				for (int i = 0; i < 10_000; i++) {
					loop.execute(task);
				}
				long after = loop.submit(this::bytesAndEvents).get()[0] + THREADS.getCurrentThreadAllocatedBytes();
				least = Math.min(least, after - before);
			}
			// No object is smaller than 16 bytes.
			assertThat(least / 10_000).isLessThan(16);
		}
	}

	private long[] bytesAndEvents() {
		return new long[] { THREADS.getCurrentThreadAllocatedBytes(), this.events.get() };
	}

}
