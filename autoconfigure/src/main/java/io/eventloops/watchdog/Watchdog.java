package io.eventloops.watchdog;

import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;

import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.ManagedEventLoopGroup;
import org.jspecify.annotations.Nullable;

/**
 * One thread that watches the loops of some groups: it finds stalls and samples lag and
 * utilization. It reads counters that the loops keep anyway and never waits for a loop. A
 * group may have one watchdog. <pre>{@code
 * try (var watchdog = Watchdog.start(List.of(group))) { ... }
 * }</pre>
 */
public final class Watchdog implements AutoCloseable {

	/**
	 * A stall is first seen up to one look late and passes the threshold up to one look
	 * before the next, so it is found within 1 + 2/16 thresholds.
	 */
	private static final int LOOKS_PER_THRESHOLD = 16;

	private static final long MAX_INTERVAL = TimeUnit.MILLISECONDS.toNanos(100);

	/** A look this many intervals late means that the whole JVM stood still. */
	private static final int PAUSE_INTERVALS = 4;

	private final Map<LoopMonitor, LoopWatch> watches = new LinkedHashMap<>();

	private final StallHistory history = new StallHistory();

	private final StallCapture capture = new StallCapture();

	private final LookErrors errors = new LookErrors();

	private final long interval;

	private final Thread thread = new Thread(this::watch, "eventloops-watchdog");

	private long lastLookAt;

	private volatile boolean closed;

	private Watchdog(Collection<? extends ManagedEventLoopGroup> groups) {
		long shortest = MAX_INTERVAL;
		for (ManagedEventLoopGroup group : groups) {
			shortest = Math.min(shortest, group.settings().stall().threshold().toNanos() / LOOKS_PER_THRESHOLD);
			group.monitors().forEach((loop) -> this.watches.put(loop, new LoopWatch(loop)));
		}
		this.interval = shortest;
	}

	/**
	 * Starts watching.
	 * @param groups the groups to watch
	 * @return the watchdog, for the caller to close
	 */
	public static Watchdog start(Collection<? extends ManagedEventLoopGroup> groups) {
		Watchdog watchdog = new Watchdog(groups);
		// A class that is first needed while the heap is full stays unusable for good.
		watchdog.capture.capture(Thread.currentThread(), Duration.ZERO);
		watchdog.thread.setDaemon(true);
		watchdog.thread.start();
		return watchdog;
	}

	/**
	 * Returns the stall that a loop is in.
	 * @param loop a loop of a watched group
	 * @return the stall, or {@code null} if the loop is moving
	 */
	public @Nullable Stall currentStall(LoopMonitor loop) {
		return watchOf(loop).currentStall();
	}

	/**
	 * Returns the stalls that have ended, for the 64 frames that stalled most recently.
	 * @return the sites, the one with the longest total first
	 */
	public List<StallSite> pastStalls() {
		return this.history.sites();
	}

	/**
	 * Has a loop's lag reported at each look, also in the middle of a stall.
	 * @param loop a loop of a watched group
	 * @param listener takes nanoseconds, on the watchdog's thread, and must not block
	 */
	public void onLag(LoopMonitor loop, LongConsumer listener) {
		watchOf(loop).lagListeners().add(listener);
	}

	private LoopWatch watchOf(LoopMonitor loop) {
		LoopWatch watch = this.watches.get(loop);
		if (watch == null) {
			throw new IllegalArgumentException(loop.name() + " is not watched by this watchdog");
		}
		return watch;
	}

	/**
	 * Tells why the loops are not being watched.
	 * @return the reason, or {@code null} if they are
	 */
	public @Nullable String failure() {
		return this.errors.lastingFailure();
	}

	private void watch() {
		this.lastLookAt = System.nanoTime();
		while (!this.closed) {
			try {
				Thread.interrupted();
				LockSupport.parkNanos(this, this.interval);
				look();
				this.errors.lookSucceeded();
			}
			catch (Throwable ex) {
				this.errors.lookFailed(ex);
			}
		}
	}

	private void look() {
		long now = System.nanoTime();
		long elapsed = (now - this.lastLookAt > PAUSE_INTERVALS * this.interval) ? this.interval
				: now - this.lastLookAt;
		this.lastLookAt = now;
		for (LoopWatch watch : this.watches.values()) {
			watch.check(elapsed, this.capture, this.history);
			watch.sampleLag();
		}
	}

	/**
	 * Stops watching and waits for the thread to end.
	 */
	@Override
	public void close() {
		this.closed = true;
		LockSupport.unpark(this.thread);
		try {
			this.thread.join(TimeUnit.SECONDS.toMillis(1));
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
		}
	}

}
