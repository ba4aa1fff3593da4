package io.eventloops.loop;

import java.util.concurrent.atomic.AtomicLong;

import io.netty.util.concurrent.EventExecutorChooserFactory.EventExecutorChooser;

/**
 * Picks each loop in turn, but for those that cannot take more work.
 */
final class RoundRobinChooser implements EventExecutorChooser {

	private final ManagedEventLoop[] loops;

	private final AtomicLong turn = new AtomicLong();

	RoundRobinChooser(ManagedEventLoop[] loops) {
		this.loops = loops;
	}

	@Override
	public ManagedEventLoop next() {
		long turn = this.turn.getAndIncrement();
		int count = this.loops.length;
		// A division costs as much as all the rest.
		int first = (int) (((count & (count - 1)) == 0) ? turn & (count - 1) : turn % count);
		ManagedEventLoop loop = this.loops[first];
		return loop.canTakeMoreWork() ? loop : passOver(first);
	}

	private ManagedEventLoop passOver(int first) {
		ManagedEventLoop fallback = this.loops[first];
		for (int skipped = 1; skipped < this.loops.length; skipped++) {
			ManagedEventLoop loop = this.loops[(first + skipped) % this.loops.length];
			if (loop.canTakeMoreWork()) {
				// Otherwise the loop after a skipped one would get two shares.
				this.turn.addAndGet(skipped);
				return loop;
			}
			if (fallback.isShuttingDown()) {
				fallback = loop;
			}
		}
		return fallback;
	}

}
