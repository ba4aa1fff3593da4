package io.eventloops.watchdog;

import java.util.function.LongSupplier;

import org.jspecify.annotations.Nullable;

/**
 * What the watchdog knows about one unmanaged loop. Such a loop publishes no progress, so
 * stacks are taken to be of one task or event while they have the same entry point and
 * the loop takes no task from its queue. Nothing here keeps the loop or its thread from
 * being collected.
 */
final class UnmanagedWatch {

	private final long id;

	private final String name;

	private final LongSupplier takenTasks;

	private final WatchedGroup group;

	private final Shared shared;

	private long cpu;

	/** The CPU time before the last stack, if that showed no work. */
	private long idleAtCpu = ThreadSampler.UNKNOWN;

	private long tasksBeforeStack;

	private long tasksAtWork;

	private String entryPoint = "";

	private volatile @Nullable UnmanagedWork work;

	UnmanagedWatch(Thread thread, WatchedGroup group, Shared shared) {
		this.id = thread.getId();
		this.name = thread.getName();
		this.takenTasks = TakenTasks.of(thread);
		this.group = group;
		this.shared = shared;
	}

	long id() {
		return this.id;
	}

	String name() {
		return this.name;
	}

	@Nullable Stall currentStall() {
		UnmanagedWork current = this.work;
		return (current != null) ? current.sampled.stall() : null;
	}

	boolean needsFollowUp() {
		UnmanagedWork current = this.work;
		return current != null && current.needsFollowUp();
	}

	boolean mayBecomeStall() {
		UnmanagedWork current = this.work;
		return current != null && current.mayBecomeStall();
	}

	/**
	 * Reads what has to be known before a stack, and returns whether one is needed: a
	 * loop that has not run since it was idle still is.
	 */
	boolean prepareForStack() {
		this.cpu = this.shared.sampler().cpuNanos(this.id);
		if (this.cpu != ThreadSampler.UNKNOWN && this.cpu == this.idleAtCpu) {
			return false;
		}
		this.tasksBeforeStack = this.takenTasks.getAsLong();
		return true;
	}

	/**
	 * Takes a stack.
	 * @param gap the time since the last round, or 0 for a follow-up
	 */
	void seen(LoopStack stack, LookClock clock, long gap) {
		boolean atWork = !stack.isInTransport();
		this.idleAtCpu = atWork ? ThreadSampler.UNKNOWN : this.cpu;
		UnmanagedWork current = this.work;
		if (current != null) {
			if (atWork && this.entryPoint.equals(stack.entryPoint())
					&& this.tasksAtWork == this.takenTasks.getAsLong()) {
				current.seenAgain(stack, this.cpu, clock, gap);
				return;
			}
			if (gap == 0) {
				current.endedBeforeFollowUp();
			}
			endWork();
		}
		if (atWork && gap > 0) {
			this.entryPoint = stack.entryPoint();
			this.tasksAtWork = this.tasksBeforeStack;
			this.work = new UnmanagedWork(this.name, this.group, this.shared, stack, this.cpu, clock, gap);
		}
	}

	void endWork() {
		UnmanagedWork ended = this.work;
		if (ended != null) {
			this.work = null;
			ended.end();
		}
	}

	/**
	 * What the watches of one watchdog share.
	 *
	 * @param sampler takes the stacks
	 * @param findings takes the results
	 * @param stallThreshold the nanoseconds from which work is a stall
	 */
	record Shared(ThreadSampler sampler, Findings findings, long stallThreshold) {
	}

}
