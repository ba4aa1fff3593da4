package io.eventloops.internal.queue;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

import io.netty.util.internal.PlatformDependent;

/**
 * Tells whether the tasks above a high-water mark may take more memory. Nothing shows
 * what a task holds, so this watches the whole JVM: the heap, and direct memory, may each
 * grow by a third of what was free at their lowest since the last reset. Garbage counts
 * until it is collected, which errs on the safe side.
 */
final class MemoryBudget {

	private static final int SHARE_DIVISOR = 3;

	private static final List<BufferPoolMXBean> DIRECT_POOLS = ManagementFactory
		.getPlatformMXBeans(BufferPoolMXBean.class)
		.stream()
		.filter((pool) -> pool.getName().equals("direct"))
		.toList();

	private long lowestHeap = Long.MAX_VALUE;

	private long lowestDirect = Long.MAX_VALUE;

	synchronized void reset() {
		this.lowestHeap = Long.MAX_VALUE;
		this.lowestDirect = Long.MAX_VALUE;
	}

	synchronized boolean hasRoom() {
		Runtime runtime = Runtime.getRuntime();
		long heap = runtime.totalMemory() - runtime.freeMemory();
		// Netty counts what it allocates past the JDK, and the JDK counts the rest.
		long direct = Math.max(0, PlatformDependent.usedDirectMemory());
		for (BufferPoolMXBean pool : DIRECT_POOLS) {
			direct += pool.getMemoryUsed();
		}
		this.lowestHeap = Math.min(this.lowestHeap, heap);
		this.lowestDirect = Math.min(this.lowestDirect, direct);
		return isWithinShare(heap, this.lowestHeap, runtime.maxMemory())
				&& isWithinShare(direct, this.lowestDirect, PlatformDependent.maxDirectMemory());
	}

	private static boolean isWithinShare(long used, long lowest, long max) {
		return used - lowest <= Math.max(0, max - lowest) / SHARE_DIVISOR;
	}

}
