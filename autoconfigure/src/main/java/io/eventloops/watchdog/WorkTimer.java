package io.eventloops.watchdog;

import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

import io.eventloops.watchdog.Culprit.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Times one task or event of a managed loop from outside, and takes its stack now and
 * then. Time counts while the thread is blocked or uses a processor, and not while it
 * waits for one: that is no fault of its code.
 */
final class WorkTimer {

	private static final long MAX_SAMPLE_SPACING = TimeUnit.MILLISECONDS.toNanos(100);

	private final Thread thread;

	private final WatchedGroup group;

	private final Shared shared;

	/** Time between the first two stacks, and the least that one stack stands for. */
	private final long spacing;

	private final BooleanSupplier stillRunning;

	private long cpuAt;

	private long held;

	private long heldOnCpu;

	/** The parts of the two above that no sample has been given yet. */
	private long pending;

	private long pendingOnCpu;

	private long nextSampleAt;

	/** For how many like it the latest stack stands; 0 if the last one was not taken. */
	private double weight;

	private boolean usingCpu;

	private @Nullable SampledWork work;

	/**
	 * Starts timing.
	 * @param estimate for how long the work is thought to have run when it was first seen
	 * @param cpuAt the thread's CPU time at that look
	 */
	WorkTimer(Thread thread, WatchedGroup group, Shared shared, long spacing, BooleanSupplier stillRunning,
			long estimate, long cpuAt) {
		this.thread = thread;
		this.group = group;
		this.shared = shared;
		this.spacing = spacing;
		this.stillRunning = stillRunning;
		this.cpuAt = cpuAt;
		// A little early, since the stack of a short hold would often come too late.
		this.nextSampleAt = spacing * 2 / 3;
		count(estimate, estimate);
	}

	/** Counts a look at which the work is still running. */
	void look(LookClock clock) {
		long elapsed = clock.holdElapsed();
		long cpuNow = this.shared.sampler().cpuNanos(this.thread.getId());
		long cpu = (cpuNow == ThreadSampler.UNKNOWN || this.cpuAt == ThreadSampler.UNKNOWN) ? elapsed
				: cpuNow - this.cpuAt;
		this.cpuAt = cpuNow;
		this.usingCpu = cpu >= elapsed * 3 / 4;
		Activity activity = activity();
		count((activity == Activity.RUNNING) ? cpu : Math.max(cpu, elapsed), cpu);
		if (this.held >= this.nextSampleAt) {
			long length = Math.max(this.spacing, Math.min(this.held / 4, MAX_SAMPLE_SPACING));
			this.nextSampleAt = this.held + ThreadLocalRandom.current().nextLong(length / 2, length * 3 / 2);
			this.weight = sample(this.shared.budget(activity), (double) length / (double) this.spacing, clock);
		}
		attribute();
	}

	private Activity activity() {
		if (this.thread.getState() != Thread.State.RUNNABLE) {
			return Activity.WAITING;
		}
		return (!this.usingCpu && this.shared.sampler().isInNativeCode(this.thread.getId())) ? Activity.IN_NATIVE_CODE
				: Activity.RUNNING;
	}

	private void count(long nanos, long onCpu) {
		this.held += nanos;
		this.pending += nanos;
		this.heldOnCpu += onCpu;
		this.pendingOnCpu += onCpu;
	}

	/** Takes a stack if the budget allows it, and returns its weight or 0. */
	private double sample(StackBudget budget, double size, LookClock clock) {
		double granted = budget.request(size, clock.now());
		if (granted == 0) {
			return 0;
		}
		long start = System.nanoTime();
		LoopStack stack = this.shared.sampler().stacks(this.thread.getId()).get(this.thread.getId());
		budget.stackTaken(System.nanoTime() - start);
		// If the loop has moved on meanwhile, the stack may blame the wrong code.
		if (stack == null || !this.stillRunning.getAsBoolean()) {
			return 0;
		}
		Culprit culprit = this.shared.sampler().culprit(stack, this.usingCpu);
		if (culprit.kind() == Kind.COMPUTING && this.heldOnCpu < this.held / 2) {
			// It was waiting for a processor, which is common on a busy machine.
			budget.stackWasNeedless();
		}
		if (this.work == null) {
			this.work = new SampledWork(this.thread.getName(), this.group, this.shared.findings(), culprit);
		}
		this.work.sampled(culprit);
		return granted;
	}

	private void attribute() {
		if (this.work != null) {
			boolean computing = this.work.latest().kind() == Kind.COMPUTING;
			long nanos = computing ? this.pendingOnCpu : this.pending;
			this.work.add(nanos, (long) ((double) nanos * this.weight));
			if ((computing ? this.heldOnCpu : this.held) >= this.shared.findings().holdThreshold()) {
				this.work.recordAsHold();
			}
		}
		else if (this.held < this.spacing * 2 / 3) {
			return;
		}
		this.pending = 0;
		this.pendingOnCpu = 0;
	}

	/** The time until the work would be a hold; not positive if it is one. */
	long untilHold() {
		return this.shared.findings().holdThreshold() - this.held;
	}

	/** Returns the work, after taking a stack if it has none and the budget allows. */
	@Nullable SampledWork sampledForStall(LookClock clock) {
		if (this.work == null) {
			sample(this.shared.stallBudget(), 1, clock);
		}
		return this.work;
	}

	/**
	 * Ends the timing.
	 * @param estimate for how long the work is thought to have run after it was last seen
	 */
	void end(long estimate) {
		if (this.work != null) {
			count(estimate, this.usingCpu ? estimate : 0);
			attribute();
			this.work.ended(this.held);
		}
	}

	/** What is known of a thread without its stack. */
	enum Activity {

		WAITING,

		/** Blocked in I/O, or waiting for a processor inside a system call. */
		IN_NATIVE_CODE,

		/** Using a processor, or waiting for one. */
		RUNNING

	}

	/**
	 * What the timers of one watchdog share.
	 *
	 * @param sampler takes the stacks
	 * @param findings takes the results
	 * @param budgets one for each activity, so that much of one hides none of another
	 * @param stallBudget for stalls that got no stack from those
	 */
	record Shared(ThreadSampler sampler, Findings findings, Map<Activity, StackBudget> budgets,
			StackBudget stallBudget) {

		Shared(ThreadSampler sampler, Findings findings) {
			this(sampler, findings, new EnumMap<>(Activity.class), newBudget());
		}

		StackBudget budget(Activity activity) {
			return this.budgets.computeIfAbsent(activity, (unused) -> newBudget());
		}

		private static StackBudget newBudget() {
			return new StackBudget(new Random(), System.nanoTime());
		}

	}

}
