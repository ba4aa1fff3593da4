package io.eventloops.loop;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

import io.eventloops.selector.SelectorStatus;
import org.jspecify.annotations.Nullable;

/**
 * The view of one loop from outside. No method waits for the loop or starts it.
 * {@link #sample()} and {@link #markStalled(long)} are for the one watchdog of the loop.
 */
public final class LoopMonitor {

	private static final long NOT_STALLED = -1;

	/** The time constant of the utilization's moving average. */
	private static final double SMOOTHING = (double) TimeUnit.MILLISECONDS.toNanos(400);

	private final ManagedEventLoop loop;

	private final LoopParts parts;

	private final LagProbe probe = new LagProbe();

	private final AtomicLong busyNanos = new AtomicLong();

	private final AtomicLong stalls = new AtomicLong();

	private volatile long stalledAtProgress = NOT_STALLED;

	private volatile double utilization;

	private volatile @Nullable String failure;

	private long sampledAt = Activity.now();

	private long sampledBusy;

	LoopMonitor(ManagedEventLoop loop, LoopParts parts) {
		this.loop = loop;
		this.parts = parts;
	}

	/**
	 * Returns the name of the loop and its thread.
	 * @return such as {@code eventloop-default-0}
	 */
	public String name() {
		return this.parts.name();
	}

	/**
	 * Returns the settings of the loop's group.
	 * @return the settings in effect
	 */
	public GroupSettings settings() {
		return this.parts.plan().settings();
	}

	/**
	 * Returns the loop's thread.
	 * @return the thread, or {@code null} if the loop has not started
	 */
	public @Nullable Thread thread() {
		return this.loop.thread();
	}

	/**
	 * Returns what the loop is doing.
	 * @return the state at this moment
	 */
	public LoopState state() {
		if (this.failure != null || this.loop.isShutdown()) {
			return LoopState.TERMINATED;
		}
		if (thread() == null) {
			return LoopState.NOT_STARTED;
		}
		if (isStalled()) {
			return LoopState.STALLED;
		}
		return this.parts.activity().isBusy() ? LoopState.BUSY : LoopState.IDLE;
	}

	/**
	 * Reads all of the loop's figures.
	 * @return the figures at this moment
	 */
	public LoopSnapshot snapshot() {
		Activity activity = this.parts.activity();
		SelectorStatus opened = this.parts.io().selectorStatus();
		return new LoopSnapshot(name(), state(), this.failure,
				(opened != null) ? opened : this.parts.plan().trialSelector(), this.loop.registeredChannels(),
				new LoopSnapshot.Io(activity.polls(), activity.events(), this.parts.sleep().wakeups()),
				this.parts.admission().snapshot(activity.tasks()), new LoopSnapshot.Load(Duration.ofNanos(busyNanos()),
						this.utilization, Duration.ofNanos(this.probe.lag()), this.stalls.get()));
	}

	/**
	 * Returns a number that stays the same exactly while one task or handler holds the
	 * loop.
	 * @return the number, or -1 if the loop is not at work
	 */
	public long progress() {
		Activity activity = this.parts.activity();
		return (activity.isBusy() && !this.loop.isShuttingDown())
				? activity.tasks() + activity.events() + activity.polls() : -1;
	}

	/**
	 * Counts a stall. The loop is stalled until it moves on.
	 * @param progress the {@link #progress()} at which it is stuck
	 */
	public void markStalled(long progress) {
		this.stalls.incrementAndGet();
		this.stalledAtProgress = progress;
	}

	/**
	 * Updates the utilization and sends the lag probe on its next trip. A sleeping loop
	 * is not woken for that: its lag is zero.
	 * @return the lag in nanoseconds, or -1 if the loop is not running
	 */
	public long sample() {
		long now = Activity.now();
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
		long lag = this.probe.lag();
		if (this.parts.sleep().isAnnounced()) {
			this.probe.idle();
		}
		else if (this.probe.trySend(now)) {
			this.parts.tasks().publishProbe(this.probe);
			this.parts.io().wakeup();
		}
		return lag;
	}

	boolean isStalled() {
		long stalledAt = this.stalledAtProgress;
		return stalledAt != NOT_STALLED && stalledAt == progress();
	}

	double utilization() {
		return this.utilization;
	}

	void died(Throwable cause) {
		this.failure = cause.toString();
	}

	private long busyNanos() {
		// A reading can run a little ahead of a spell that was just ending.
		return this.busyNanos.accumulateAndGet(this.parts.activity().busyNanos(), Math::max);
	}

}
