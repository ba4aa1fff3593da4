package io.eventloops.loop;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import io.eventloops.internal.PaddedFields;
import io.eventloops.internal.transport.TrackedHandle;
import io.netty.util.concurrent.Ticker;
import org.jspecify.annotations.Nullable;

/**
 * What a loop has done so far. Only the loop writes, and all access from other threads is
 * opaque: no value orders another, and neither side pays for a fence.
 */
class LoopCounters extends PaddedFields {

	private static final VarHandle TASKS = field("tasks");

	private static final VarHandle EVENTS = field("events");

	private static final VarHandle LOOKS = field("looks");

	private static final VarHandle BUSY = field("busy");

	private static final VarHandle CURRENT_HANDLE = field("currentHandle");

	private long tasks;

	private long events;

	private long looks;

	/**
	 * Bit 0 says whether the loop is busy. The rest is the busy time so far, less the
	 * start of the current busy period if it is: one word, so that a reader needs no
	 * lock.
	 */
	private long busy;

	@Nullable TrackedHandle currentHandle;

	static LoopCounters create() {
		return new LoopCounters() {
			@SuppressWarnings("UnusedVariable")
			long z0, z1, z2, z3, z4, z5, z6, z7, z8, z9, z10, z11, z12, z13, z14, z15;

		};
	}

	private static VarHandle field(String name) {
		return handle(MethodHandles.lookup(), LoopCounters.class, name);
	}

	/** The clock of all loops, which is also that of Netty's timers. */
	static long now() {
		return Ticker.systemTicker().nanoTime();
	}

	final void taskCompleted() {
		TASKS.setOpaque(this, this.tasks + 1);
	}

	final void eventStarted(TrackedHandle handle) {
		CURRENT_HANDLE.setOpaque(this, handle);
	}

	final void eventHandled() {
		CURRENT_HANDLE.setOpaque(this, (TrackedHandle) null);
		EVENTS.setOpaque(this, this.events + 1);
	}

	final void lookStarted() {
		LOOKS.setOpaque(this, this.looks + 1);
	}

	final void busyFrom(long now) {
		if ((this.busy & 1) == 0) {
			BUSY.setOpaque(this, (this.busy - (now << 1)) | 1);
		}
	}

	final void idleFrom(long now) {
		if ((this.busy & 1) != 0) {
			BUSY.setOpaque(this, (this.busy & ~1L) + (now << 1));
		}
	}

	final boolean isBusy() {
		return ((long) BUSY.getOpaque(this) & 1) != 0;
	}

	final long busyNanos() {
		long word = (long) BUSY.getOpaque(this);
		return (word >> 1) + (((word & 1) != 0) ? now() : 0);
	}

	final long tasks() {
		return (long) TASKS.getOpaque(this);
	}

	final long events() {
		return (long) EVENTS.getOpaque(this);
	}

	final long looks() {
		return (long) LOOKS.getOpaque(this);
	}

	/** Stays the same while one task or event holds the loop. */
	final long progress() {
		return tasks() + events() + looks();
	}

	final @Nullable TrackedHandle currentHandle() {
		return (TrackedHandle) CURRENT_HANDLE.getOpaque(this);
	}

}
