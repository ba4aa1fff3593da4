package io.eventloops.loop;

import java.util.concurrent.locks.LockSupport;

import org.jspecify.annotations.Nullable;

/**
 * The protocol by which a loop is woken only when it is asleep, and always then.
 * <p>
 * The loop announces its sleep and then looks at its queue; a producer queues and then
 * looks at the announcement. All four accesses are volatile, so at least one side sees
 * the other: either the loop stays up or the producer wakes it.
 */
final class Sleep {

	private static final int ANNOUNCED = 0;

	private static final int WAKEUPS = 1;

	private static final int SLEEPING = 0;

	private static final int ENDED_AT = 1;

	private static final int WOKEN = 2;

	private final Counters shared = new Counters(2);

	private final Counters own = new Counters(3);

	private final Activity activity;

	private volatile @Nullable Thread parked;

	Sleep(Activity activity) {
		this.activity = activity;
	}

	/** Announces a sleep. The loop must look at its queue afterwards. */
	void begin(long now) {
		this.activity.idleFrom(now);
		this.own.put(SLEEPING, 1);
		this.shared.set(ANNOUNCED, 1);
	}

	/**
	 * Ends the sleep: at the first event, or when the poll returns.
	 * @return whether there was one to end
	 */
	boolean end() {
		if (this.own.own(SLEEPING) == 0) {
			return false;
		}
		long now = Activity.now();
		this.own.put(SLEEPING, 0);
		this.own.put(ENDED_AT, now);
		this.own.put(WOKEN, this.shared.compareAndSet(ANNOUNCED, 1, 0) ? 0 : 1);
		this.activity.busyFrom(now);
		// Whoever interrupted the thread, no task or later poll should inherit it.
		Thread.interrupted();
		return true;
	}

	long endedAt() {
		return this.own.own(ENDED_AT);
	}

	/** Whether a producer ended the last sleep, and not a socket or a timer. */
	boolean wasWoken() {
		return this.own.own(WOKEN) != 0;
	}

	/** Whether the loop sleeps and nobody has set out to wake it. */
	boolean isAnnounced() {
		return this.shared.get(ANNOUNCED) != 0;
	}

	/** Lets one caller per sleep go on to the system call that ends it. */
	boolean claimWakeup() {
		if (!isAnnounced() || !this.shared.compareAndSet(ANNOUNCED, 1, 0)) {
			return false;
		}
		this.shared.add(WAKEUPS, 1);
		return true;
	}

	long wakeups() {
		return this.shared.get(WAKEUPS);
	}

	/** Sleeps without a selector. */
	void park(long nanos) {
		this.parked = Thread.currentThread();
		if (isAnnounced()) {
			LockSupport.parkNanos(this, nanos);
		}
	}

	void unpark() {
		LockSupport.unpark(this.parked);
	}

}
