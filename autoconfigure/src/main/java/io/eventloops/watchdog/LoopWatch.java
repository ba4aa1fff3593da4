package io.eventloops.watchdog;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongConsumer;

import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.LoopState;
import io.eventloops.internal.RepeatedWarning;
import io.eventloops.loop.internal.WatchedLoop;
import org.jspecify.annotations.Nullable;

/**
 * What the watchdog knows about one managed loop: for how long its progress has stood
 * still. Work is thought to begin and to end halfway between two looks.
 */
final class LoopWatch {

	private final LoopMonitor loop;

	private final WatchedLoop watched;

	private final WatchedGroup group;

	private final WorkTimer.Shared shared;

	private final long closeInterval;

	private final long stallThreshold;

	private final List<LongConsumer> lagListeners = new CopyOnWriteArrayList<>();

	private long progress = -1;

	private long estimateAtFirstLook;

	private long cpuAtFirstLook;

	private long stoodStill;

	private boolean markedStalled;

	private long busyNanos;

	private final BusiestConnections connections;

	/** Made at the second look at the same work, which most work does not last until. */
	private @Nullable WorkTimer timer;

	private volatile @Nullable SampledWork stalledWork;

	LoopWatch(LoopMonitor loop, WatchedGroup group, WorkTimer.Shared shared, long closeInterval) {
		this.loop = loop;
		this.watched = (WatchedLoop) loop;
		this.connections = new BusiestConnections(this.watched);
		this.group = group;
		this.shared = shared;
		this.closeInterval = closeInterval;
		this.stallThreshold = loop.settings().stall().threshold().toNanos();
	}

	List<LongConsumer> lagListeners() {
		return this.lagListeners;
	}

	boolean wasAtWork() {
		return this.progress >= 0;
	}

	BusiestConnections connections() {
		return this.connections;
	}

	@Nullable Stall currentStall() {
		SampledWork work = this.stalledWork;
		return (work != null && this.loop.state() == LoopState.STALLED) ? work.stall() : null;
	}

	/**
	 * Looks at the loop once.
	 * @return the longest that the next look may wait, in nanoseconds
	 */
	long look(LookClock clock) {
		long current = this.watched.progress();
		Thread thread = this.loop.thread();
		if (current >= 0) {
			this.connections.sample(clock.holdElapsed());
		}
		if (current >= 0 && current == this.progress && thread != null) {
			return lookAgain(thread, clock);
		}
		WorkTimer ended = this.timer;
		this.timer = null;
		this.stalledWork = null;
		this.progress = current;
		this.stoodStill = 0;
		this.markedStalled = false;
		if (ended != null) {
			ended.end(clock.holdElapsed() / 2);
		}
		if (current < 0 || thread == null) {
			return Long.MAX_VALUE;
		}
		this.estimateAtFirstLook = Math.min(clock.holdElapsed(), this.closeInterval) / 2;
		this.cpuAtFirstLook = this.shared.sampler().cpuNanos(thread.getId());
		return Long.MAX_VALUE;
	}

	private long lookAgain(Thread thread, LookClock clock) {
		WorkTimer running = this.timer;
		if (running == null) {
			long spacing = Math.min(this.shared.findings().holdThreshold(), this.stallThreshold / 4);
			running = new WorkTimer(thread, this.group, this.shared, spacing,
					() -> this.watched.progress() == this.progress, this.estimateAtFirstLook, this.cpuAtFirstLook);
			this.timer = running;
		}
		running.look(clock);
		this.stoodStill += clock.stallElapsed();
		if (this.stoodStill >= this.stallThreshold) {
			reportStall(running.sampledForStall(clock));
		}
		long untilHold = running.untilHold();
		return (untilHold > 0) ? Math.max(this.closeInterval / 4, untilHold) : Long.MAX_VALUE;
	}

	private void reportStall(@Nullable SampledWork work) {
		if (work != null) {
			work.stalledFor(this.stoodStill);
			this.stalledWork = work;
		}
		if (!this.markedStalled) {
			this.markedStalled = true;
			this.watched.markStalled(this.progress);
		}
	}

	/** Returns for how long the loop has been busy since the last call. */
	long newBusyNanos() {
		long before = this.busyNanos;
		this.busyNanos = this.watched.busyNanos();
		return this.busyNanos - before;
	}

	void sampleLag(RepeatedWarning listenerFailed) {
		long lag = this.watched.sample();
		if (lag >= 0) {
			for (LongConsumer listener : this.lagListeners) {
				try {
					listener.accept(lag);
				}
				catch (RuntimeException ex) {
					listenerFailed.occurred("a lag listener threw", ex);
				}
			}
		}
	}

}
