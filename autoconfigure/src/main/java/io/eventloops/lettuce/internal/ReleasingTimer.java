package io.eventloops.lettuce.internal;

import java.util.Objects;
import java.util.concurrent.TimeUnit;

import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import io.netty.util.concurrent.DefaultThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * A wheel timer like Lettuce's own, except that a cancelled timeout lets go of its task
 * at once. Lettuce gives every command a timeout, and the wheel keeps a cancelled one
 * until its next tick, and with it the command and the request around that. The garbage
 * collector would copy the last 100 ms of requests in each pause, so that pauses would
 * grow with throughput.
 */
public final class ReleasingTimer extends HashedWheelTimer {

	/**
	 * Creates the timer. Its thread starts with the first timeout and ends with
	 * {@link #stop()}.
	 */
	public ReleasingTimer() {
		super(new DefaultThreadFactory("lettuce-timer", true));
	}

	@Override
	public Timeout newTimeout(TimerTask task, long delay, TimeUnit unit) {
		Entry entry = new Entry(task);
		return new Handle(super.newTimeout(entry, delay, unit), entry, task);
	}

	/** What the wheel holds. */
	private static final class Entry implements TimerTask {

		private @Nullable TimerTask task;

		Entry(TimerTask task) {
			this.task = task;
		}

		@Override
		public void run(Timeout timeout) throws Exception {
			// It is cleared only after a cancellation, which rules out this call.
			Objects.requireNonNull(this.task).run(timeout);
		}

	}

	/** What the caller holds. */
	private record Handle(Timeout timeout, Entry entry, TimerTask task) implements Timeout {

		@Override
		public boolean cancel() {
			boolean cancelled = this.timeout.cancel();
			if (cancelled) {
				this.entry.task = null;
			}
			return cancelled;
		}

		@Override
		public Timer timer() {
			return this.timeout.timer();
		}

		@Override
		public boolean isExpired() {
			return this.timeout.isExpired();
		}

		@Override
		public boolean isCancelled() {
			return this.timeout.isCancelled();
		}

	}

}
