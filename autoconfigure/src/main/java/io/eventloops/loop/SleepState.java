package io.eventloops.loop;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

import io.eventloops.internal.PaddedFields;
import org.jspecify.annotations.Nullable;

/**
 * Whether a loop is asleep, so that it is woken only then, and always then.
 * <p>
 * The loop announces its sleep and then looks at its queue; a producer queues and then
 * looks at the announcement. All four accesses are volatile, so at least one side sees
 * the other: either the loop stays up or the producer wakes it.
 */
class SleepState extends PaddedFields {

	private static final VarHandle ANNOUNCED = handle(MethodHandles.lookup(), SleepState.class, "announced");

	private static final VarHandle WAKEUPS = handle(MethodHandles.lookup(), SleepState.class, "wakeups");

	volatile boolean announced;

	volatile long wakeups;

	private volatile @Nullable Thread parked;

	// The loop's own. They change only when the announcement does.

	private boolean sleeping;

	private boolean woken;

	private long endedAt;

	static SleepState create() {
		return new SleepState() {
			@SuppressWarnings("UnusedVariable")
			long z0, z1, z2, z3, z4, z5, z6, z7, z8, z9, z10, z11, z12, z13, z14, z15;

		};
	}

	/** Announces a sleep. The loop must look at its queue afterwards. */
	final void announce() {
		this.sleeping = true;
		this.announced = true;
	}

	final boolean isSleeping() {
		return this.sleeping;
	}

	final void end(long now) {
		this.sleeping = false;
		this.endedAt = now;
		this.woken = !(boolean) ANNOUNCED.getAndSet(this, false);
		// Whoever interrupted the thread, no task or later look should inherit it.
		Thread.interrupted();
	}

	final long endedAt() {
		return this.endedAt;
	}

	/** Whether a producer ended the last sleep, and not a socket or a timer. */
	final boolean wasWoken() {
		return this.woken;
	}

	/** Whether the loop sleeps and nobody has set out to wake it. */
	final boolean isAnnounced() {
		return this.announced;
	}

	/** Lets one caller for each sleep go on to the system call that ends it. */
	final void wake(Runnable systemCall) {
		if (this.announced && ANNOUNCED.compareAndSet(this, true, false)) {
			try {
				systemCall.run();
			}
			catch (Throwable ex) {
				// Left to the next caller. A field write cannot overflow the stack.
				this.announced = true;
				throw ex;
			}
			WAKEUPS.getAndAdd(this, 1L);
		}
	}

	final long wakeups() {
		return this.wakeups;
	}

	/** Sleeps without a selector. */
	final void park(long nanos) {
		this.parked = Thread.currentThread();
		if (this.announced) {
			LockSupport.parkNanos(this, nanos);
		}
	}

	final void unpark() {
		LockSupport.unpark(this.parked);
	}

}
