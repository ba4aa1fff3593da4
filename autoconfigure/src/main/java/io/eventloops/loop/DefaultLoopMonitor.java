package io.eventloops.loop;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjLongConsumer;

import io.eventloops.internal.queue.TaskLimits;
import io.eventloops.internal.transport.TrackedHandle;
import io.eventloops.loop.internal.WatchedLoop;
import io.netty.channel.Channel;
import org.jspecify.annotations.Nullable;

/**
 * Reads a loop's figures for snapshots, and keeps those that the watchdog works out.
 */
final class DefaultLoopMonitor implements LoopMonitor, WatchedLoop {

	private static final long NOT_STALLED = -1;

	/** The time constant of the utilization's moving average. */
	private static final double SMOOTHING = (double) TimeUnit.MILLISECONDS.toNanos(400);

	private final ManagedEventLoop loop;

	private final LoopCounters counters;

	private final AtomicLong busyNanos = new AtomicLong();

	private final AtomicLong stalls = new AtomicLong();

	private volatile long stalledAtProgress = NOT_STALLED;

	private volatile double utilization;

	private long sampledAt = LoopCounters.now();

	private long sampledBusy;

	DefaultLoopMonitor(ManagedEventLoop loop) {
		this.loop = loop;
		this.counters = loop.io.counters;
	}

	@Override
	public String name() {
		return this.loop.toString();
	}

	@Override
	public GroupSettings settings() {
		return this.loop.configuration.settings();
	}

	@Override
	public @Nullable Thread thread() {
		return this.loop.thread();
	}

	@Override
	public LoopState state() {
		if (this.loop.failure() != null || this.loop.isShutdown()) {
			return LoopState.TERMINATED;
		}
		if (thread() == null) {
			return LoopState.NOT_STARTED;
		}
		if (isStalled()) {
			return LoopState.STALLED;
		}
		return this.counters.isBusy() ? LoopState.BUSY : LoopState.IDLE;
	}

	@Override
	public LoopSnapshot snapshot() {
		TaskLimits limits = this.loop.limits;
		return new LoopSnapshot(name(), state(), Objects.toString(this.loop.failure(), null),
				this.loop.io.selectorStatus(), this.loop.registeredChannels(),
				new LoopSnapshot.Io(this.counters.looks(), this.counters.events(), this.loop.io.sleep.wakeups()),
				new LoopSnapshot.Tasks(this.loop.tasks.size(), this.loop.tasks.peak(), this.counters.tasks(),
						limits.rejected(), limits.overLimit(), limits.waits(), limits.waited()),
				new LoopSnapshot.Load(Duration.ofNanos(busyNanos()), this.utilization,
						Duration.ofNanos(this.loop.lagProbe.lag()), this.stalls.get()),
				this.loop.shedder.snapshot());
	}

	@Override
	public long progress() {
		return (this.counters.isBusy() && !this.loop.isShuttingDown()) ? this.counters.progress() : -1;
	}

	@Override
	public long busyNanos() {
		// A reading can run a little ahead of a busy period that was just ending.
		return this.busyNanos.accumulateAndGet(this.counters.busyNanos(), Math::max);
	}

	@Override
	public void markStalled(long progress) {
		this.stalls.incrementAndGet();
		this.stalledAtProgress = progress;
	}

	@Override
	public long sample() {
		long now = LoopCounters.now();
		long busy = busyNanos();
		double elapsed = (double) Math.max(1, now - this.sampledAt);
		double share = Math.min(1, (double) (busy - this.sampledBusy) / elapsed);
		this.utilization = share + (this.utilization - share) * Math.exp(-elapsed / SMOOTHING);
		this.sampledAt = now;
		this.sampledBusy = busy;
		if (!isStalled() && this.stalledAtProgress != NOT_STALLED) {
			this.stalledAtProgress = NOT_STALLED;
		}
		if (thread() == null || this.loop.isShuttingDown()) {
			return -1;
		}
		LagProbe probe = this.loop.lagProbe;
		long lag = probe.lag();
		if (this.loop.io.sleep.isAnnounced()) {
			probe.recordNoLag();
		}
		else if (probe.tryStart(now, this.loop.tasks.added())) {
			this.loop.io.wakeup();
		}
		return lag;
	}

	@Override
	public @Nullable Channel currentChannel() {
		TrackedHandle handle = this.counters.currentHandle();
		return (handle != null) ? handle.channel() : null;
	}

	@Override
	public void forEachChannel(ObjLongConsumer<Channel> action) {
		this.loop.io.forEachChannel((channel, handle) -> action.accept(channel, handle.takeNewEvents()));
	}

	boolean isStalled() {
		long stalledAt = this.stalledAtProgress;
		return stalledAt != NOT_STALLED && stalledAt == progress();
	}

	double utilization() {
		return this.utilization;
	}

}
