package io.eventloops.watchdog;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongConsumer;

import io.eventloops.internal.RepeatedWarning;
import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.LoopState;
import io.eventloops.loop.internal.WatchedLoop;
import org.jspecify.annotations.Nullable;

/**
 * What the watchdog knows about one loop: for how long its progress has stood still.
 */
final class LoopWatch {

	private final LoopMonitor loop;

	private final WatchedLoop watched;

	private final long threshold;

	private final List<LongConsumer> lagListeners = new CopyOnWriteArrayList<>();

	private final RepeatedWarning listenerFailed = new RepeatedWarning(Watchdog.class);

	private long progress = -1;

	private long held;

	private volatile @Nullable Stall stall;

	LoopWatch(LoopMonitor loop) {
		this.loop = loop;
		this.watched = (WatchedLoop) loop;
		this.threshold = loop.settings().stall().threshold().toNanos();
	}

	List<LongConsumer> lagListeners() {
		return this.lagListeners;
	}

	@Nullable Stall currentStall() {
		Stall current = this.stall;
		return (current != null && this.loop.state() == LoopState.STALLED) ? current : null;
	}

	/**
	 * Looks at the loop once.
	 * @param elapsed the time since the last look in which the loop could have run
	 */
	void check(long elapsed, StallCapture capture, StallHistory history) {
		long current = this.watched.progress();
		if (current < 0 || current != this.progress) {
			this.progress = current;
			this.held = 0;
			endStall(history);
			return;
		}
		this.held += elapsed;
		Stall known = this.stall;
		if (known != null) {
			this.stall = known.lasting(Duration.ofNanos(this.held));
		}
		else if (this.held >= this.threshold) {
			beginStall(capture, history);
		}
	}

	void sampleLag() {
		long lag = this.watched.sample();
		if (lag >= 0) {
			for (LongConsumer listener : this.lagListeners) {
				try {
					listener.accept(lag);
				}
				catch (RuntimeException ex) {
					this.listenerFailed.occurred("a lag listener threw", ex);
				}
			}
		}
	}

	private void beginStall(StallCapture capture, StallHistory history) {
		Thread thread = this.loop.thread();
		Stall found = (thread != null) ? capture.capture(thread, Duration.ofNanos(this.held)) : null;
		// If the loop has moved on meanwhile, the stack would blame the wrong code.
		if (found != null && this.watched.progress() == this.progress) {
			this.stall = found;
			this.watched.markStalled(this.progress);
			history.began(found);
		}
	}

	private void endStall(StallHistory history) {
		Stall ended = this.stall;
		if (ended != null) {
			this.stall = null;
			history.ended(ended);
		}
	}

}
