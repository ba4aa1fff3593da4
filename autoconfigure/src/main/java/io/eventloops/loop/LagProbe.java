package io.eventloops.loop;

/**
 * Measures how long a task waits by standing in the queue like one. Each loop has a
 * single probe, which is not counted as a task and is sent by one thread only.
 */
final class LagProbe implements Runnable {

	private static final long BACK = -1;

	private volatile long sentAt = BACK;

	private volatile long lastLag;

	/** Prepares the probe for the queue, unless it is still in there. */
	boolean trySend(long now) {
		if (this.sentAt != BACK) {
			return false;
		}
		this.sentAt = now;
		return true;
	}

	/** Notes that a task would not have to wait, as the loop has nothing to do. */
	void idle() {
		this.lastLag = 0;
	}

	@Override
	public void run() {
		this.lastLag = Activity.now() - this.sentAt;
		this.sentAt = BACK;
	}

	/** The last wait, or the current one once that is longer. */
	long lag() {
		long sent = this.sentAt;
		return (sent == BACK) ? this.lastLag : Math.max(this.lastLag, Activity.now() - sent);
	}

}
