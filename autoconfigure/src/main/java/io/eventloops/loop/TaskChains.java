package io.eventloops.loop;

import io.eventloops.internal.PaddedFields;

/**
 * Knows which tasks have to run before the loop looks at its sockets again.
 * <p>
 * Netty empties its queue between two looks. So code on a loop can rely on this: a task
 * that it queues, and the task that this one queues, and so on, all run before the next
 * event. Such a chain is cut only when it does not end. Its further tasks run in order
 * like any other, but no look waits for them.
 */
class TaskChains extends PaddedFields {

	/** A task's mark is its place in its chain. A chain that gets this long is cut. */
	private static final char CUT = Character.MAX_VALUE;

	/** The mark of the task that is running; 0 for an event, a timer or a new task. */
	private char current;

	private long lastRequired;

	private long lastPendingAtTimeout;

	static TaskChains create() {
		return new TaskChains() {
			@SuppressWarnings("UnusedVariable")
			long z0, z1, z2, z3, z4, z5, z6, z7, z8, z9, z10, z11, z12, z13, z14, z15;

		};
	}

	/** The mark for a task that the loop queues now. */
	final char nextMark() {
		return (this.current == CUT) ? CUT : (char) (this.current + 1);
	}

	final void queued(long task) {
		if (this.current != CUT) {
			this.lastRequired = task;
		}
	}

	final void taskStarted(long task, char mark) {
		this.current = (mark > 1 && task <= this.lastPendingAtTimeout) ? CUT : mark;
	}

	final void tasksEnded() {
		this.current = 0;
	}

	/** Makes the next look wait for a task, and so for all before it. */
	final void require(long task) {
		this.lastRequired = task;
	}

	final boolean isRequired(long task) {
		return task <= this.lastRequired;
	}

	/** Cuts the chains that are under way, because the sockets cannot wait any longer. */
	final void cutUpTo(long task) {
		this.lastPendingAtTimeout = task;
		this.lastRequired = 0;
	}

}
