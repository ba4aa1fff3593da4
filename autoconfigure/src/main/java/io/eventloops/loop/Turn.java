package io.eventloops.loop;

import java.util.concurrent.TimeUnit;

import io.eventloops.internal.PaddedFields;
import io.eventloops.internal.queue.TaskLimits;
import io.eventloops.internal.queue.TaskQueue;
import io.netty.channel.IoHandlerContext;
import io.netty.util.internal.SystemPropertyUtil;
import org.jspecify.annotations.Nullable;

/**
 * One turn of a loop, the same on every transport: look at the sockets, sleeping if there
 * is nothing to do, and then run tasks.
 * <p>
 * After a look that served events or found timers due, all that is queued runs before the
 * next look, and so do the {@linkplain TaskChains tasks that those queue}. That is
 * Netty's order, and as there it ends after a second. Any other task runs only for a
 * slice, or for as long as the events took if that is longer.
 */
class Turn extends PaddedFields implements IoHandlerContext {

	/** How long Netty lets tasks keep the sockets waiting. */
	private static final long LONGEST_RUN = TimeUnit.MILLISECONDS
		.toNanos(Math.max(100, SystemPropertyUtil.getInt("io.netty.eventLoop.maxTaskProcessingQuantumMs", 1000)));

	/**
	 * Reading the clock costs more than a tiny task, so a run of those shares a reading.
	 */
	private static final int MAX_TASKS_PER_READING = 32;

	private static final long NANOS_PER_READING = 1000;

	/**
	 * What a task takes of a slice at least, so that a slice is never many tiny tasks.
	 */
	private static final long MIN_NANOS_PER_TASK = 50;

	private final NettyHooks netty;

	private final TaskQueue tasks;

	private final TaskLimits limits;

	private final LoopIoHandler io;

	private final LoopCounters counters;

	private final LagProbe lagProbe;

	private final TaskChains chains = TaskChains.create();

	private final IdleSpin spin;

	private final long slice;

	/** The latest reading of the clock. */
	private long now;

	private long sliceEnd;

	private long lookStartedAt;

	private int tasksPerReading = 1;

	/** A due timer on its way to the queue, kept in case there is no memory for that. */
	private @Nullable Runnable timer;

	Turn(NettyHooks netty, TaskQueue tasks, TaskLimits limits, LoopIoHandler io, LagProbe lagProbe,
			GroupSettings settings) {
		this.netty = netty;
		this.tasks = tasks;
		this.limits = limits;
		this.io = io;
		this.counters = io.counters;
		this.lagProbe = lagProbe;
		this.slice = settings.taskSlice().toNanos();
		this.spin = new IdleSpin(settings.idleSpin().toNanos(), Runtime.getRuntime().availableProcessors());
	}

	/** Called before the first turn, and whenever time has passed outside of one. */
	final void reset() {
		this.io.awake();
		this.chains.tasksEnded();
		this.now = this.sliceEnd = LoopCounters.now();
		this.counters.busyFrom(this.now);
	}

	final void run() {
		boolean lookDue = this.now >= this.sliceEnd;
		if (isTimerDue()) {
			look(false);
		}
		else if (hasWork()) {
			if (lookDue) {
				look(false);
			}
			else {
				letProducerGetAhead();
			}
		}
		else if (lookDue && this.spin.allowance() > 0) {
			look(false);
		}
		else if (!spinForTask()) {
			look(true);
		}
		runTasks();
		this.limits.turnEnded(this.now);
	}

	private void look(boolean maySleep) {
		this.lookStartedAt = this.now;
		if (!this.netty.isShuttingDown()) {
			this.io.openOrRelease();
		}
		if (maySleep) {
			this.counters.idleFrom(this.now);
			this.io.sleep.announce();
		}
		long events = this.counters.events();
		this.io.run(this);
		this.io.awake();
		boolean served = this.counters.events() != events;
		this.now = (maySleep && !served) ? lookedAt() : LoopCounters.now();
		if (maySleep && this.io.sleep.wasWoken()) {
			this.spin.wokenAfter(lookedAt() - this.lookStartedAt);
		}
		this.sliceEnd = this.now + Math.max(this.slice, served ? this.now - lookedAt() : 0);
		if (served) {
			this.chains.require(this.tasks.added());
		}
		queueDueTimers();
	}

	private void queueDueTimers() {
		while (this.timer != null || (this.timer = this.netty.pollDueTimer(this.now)) != null) {
			this.chains.require(this.limits.addUnlimited(this.timer));
			this.timer = null;
		}
	}

	private void runTasks() {
		long timeout = this.now + LONGEST_RUN;
		int sinceReading = 0;
		while (runOneTask()) {
			if (++sinceReading < this.tasksPerReading) {
				continue;
			}
			readClock(sinceReading);
			sinceReading = 0;
			if (this.now >= this.sliceEnd && !this.chains.isRequired(this.tasks.taken() + 1)) {
				break;
			}
			if (this.now >= timeout) {
				this.chains.cutUpTo(this.tasks.added());
				this.sliceEnd = this.now;
				break;
			}
		}
		this.chains.tasksEnded();
		if (this.netty.runTailTasks() || sinceReading > 0) {
			readClock(sinceReading);
		}
		this.lagProbe.finishedUpTo(this.tasks.taken());
	}

	final boolean runOneTask() {
		// Before the task is taken, so that an error in here loses none.
		this.limits.resumeProducers();
		Runnable task = this.tasks.poll();
		if (task == null) {
			return false;
		}
		this.chains.taskStarted(this.tasks.taken(), this.tasks.lastMark());
		try {
			this.netty.runTask(task);
		}
		finally {
			this.counters.taskCompleted();
		}
		return true;
	}

	private void readClock(int tasksRun) {
		long before = this.now;
		this.now = LoopCounters.now();
		long elapsed = this.now - before;
		this.sliceEnd -= Math.max(0, tasksRun * MIN_NANOS_PER_TASK - elapsed);
		boolean tiny = elapsed * this.tasksPerReading < 2 * NANOS_PER_READING * tasksRun;
		this.tasksPerReading = tiny ? Math.min(2 * this.tasksPerReading, MAX_TASKS_PER_READING) : 1;
		this.lagProbe.finishedUpTo(this.tasks.taken());
	}

	/** Queues a task for the loop's own thread. */
	final void addOwnTask(Runnable task) {
		this.chains.queued(this.limits.addOwn(task, this.chains.nextMark()));
	}

	/**
	 * A task has come just as the queue ran empty, so its producer is still at it. Taking
	 * each task as it comes would make the two threads fight for one cache line.
	 */
	private void letProducerGetAhead() {
		long until = Math.min(this.now + this.spin.nextPause(), this.sliceEnd);
		while (this.now < until) {
			Thread.onSpinWait();
			this.now = LoopCounters.now();
		}
	}

	private boolean spinForTask() {
		this.spin.resetPause();
		long start = this.now;
		long until = start + this.spin.allowance();
		if (until == start) {
			return false;
		}
		this.counters.idleFrom(start);
		boolean caught = false;
		while (!caught && this.now < until && !isTimerDue()) {
			Thread.onSpinWait();
			this.now = LoopCounters.now();
			caught = hasWork();
		}
		this.spin.spun(this.now - start, caught);
		this.counters.busyFrom(this.now);
		return caught;
	}

	private boolean hasWork() {
		return !this.tasks.isEmpty() || this.netty.hasTailTasks() || this.lagProbe.isPending()
				|| this.netty.isShuttingDown();
	}

	private boolean isTimerDue() {
		long deadline = this.netty.nextTimerDeadline();
		return this.timer != null || (deadline != -1 && deadline <= this.now);
	}

	/**
	 * When the look whose events and tasks are being served returned, after any sleep.
	 */
	final long lookedAt() {
		return Math.max(this.lookStartedAt, this.io.sleep.endedAt());
	}

	/**
	 * Asked after the sleep is announced, and by native handlers once more when armed.
	 */
	@Override
	public final boolean canBlock() {
		return this.io.sleep.isSleeping() && this.io.sleep.isAnnounced() && !hasWork();
	}

	@Override
	public final long delayNanos(long currentTimeNanos) {
		return Math.min(this.netty.delayNanos(currentTimeNanos), this.limits.longestSleep());
	}

	@Override
	public final long deadlineNanos() {
		long deadline = this.netty.deadlineNanos();
		long limit = this.limits.longestSleep();
		return (limit == Long.MAX_VALUE) ? deadline : Math.min(deadline, LoopCounters.now() + limit);
	}

	/** What a turn needs of Netty's base classes, which only a subclass may call. */
	interface NettyHooks {

		boolean isShuttingDown();

		/** Runs a task, and logs what it throws. */
		void runTask(Runnable task);

		boolean hasTailTasks();

		/**
		 * Runs those given to {@code executeAfterEventLoopIteration}, if there are any.
		 */
		boolean runTailTasks();

		/** Returns -1 if there is no timer. */
		long nextTimerDeadline();

		@Nullable Runnable pollDueTimer(long now);

		long delayNanos(long currentTimeNanos);

		long deadlineNanos();

	}

}
