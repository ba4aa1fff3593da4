package io.eventloops.loop;

import java.util.Iterator;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;

/**
 * The loop itself. Each turn attends to the sockets, sleeping if there is nothing else to
 * do, and then runs tasks for at most a slice.
 */
final class ManagedEventLoop extends DrainingEventLoop {

	/** A poll is a system call, so one that is this fresh is not repeated. */
	private static final long POLL_FRESHNESS = TimeUnit.MICROSECONDS.toNanos(25);

	/** The longest that tasks may run on past their slice, to keep up with I/O. */
	private static final long CATCH_UP_LIMIT = TimeUnit.SECONDS.toNanos(1);

	/** This many tasks above the high-water mark get as much time as I/O took. */
	private static final int EXCESS_FOR_EQUAL_TIME = 1024;

	private static final int TIMERS_PER_TURN = 1024;

	private final LoopParts parts;

	private final TaskQueue tasks;

	private final Admission admission;

	private final Activity activity;

	private final Sleep sleep;

	private final IoDriver io;

	private final IdleSpin spin;

	private final LoopMonitor monitor;

	private final long slice;

	private final long pollFreshness;

	private final boolean repeatsEvents;

	private final IoHandlerContext context = new Context();

	ManagedEventLoop(IoEventLoopGroup parent, String name, GroupPlan plan) {
		this(parent, (loop) -> plan.threads().start(name, loop),
				LoopParts.of(name, plan, newTaskQueue0(Integer.MAX_VALUE)));
	}

	private ManagedEventLoop(IoEventLoopGroup parent, Executor executor, LoopParts parts) {
		super(parent, executor, parts);
		GroupSettings settings = parts.plan().settings();
		this.parts = parts;
		this.tasks = parts.tasks();
		this.admission = parts.admission();
		this.activity = parts.activity();
		this.sleep = parts.sleep();
		this.io = parts.io();
		this.slice = settings.taskSlice().toNanos();
		this.pollFreshness = Math.min(POLL_FRESHNESS, this.slice / 2);
		this.repeatsEvents = parts.plan().transport().repeatsEvents();
		this.spin = new IdleSpin(Math.min(settings.idleSpin().toNanos(), this.slice / 2),
				Runtime.getRuntime().availableProcessors());
		this.monitor = new LoopMonitor(this, parts);
	}

	@Override
	protected void run() {
		runsOn(Thread.currentThread());
		try {
			runTurns();
		}
		catch (Throwable ex) {
			this.monitor.died(ex);
			shutdownGracefully(0, 0, TimeUnit.SECONDS);
			throw ex;
		}
		finally {
			this.io.closeChannels();
			runAllTasks();
			this.activity.idleFrom(Activity.now());
		}
	}

	private void runTurns() {
		long now = Activity.now();
		long polledAt = now - this.slice;
		this.activity.busyFrom(now);
		do {
			boolean pollDue = now - polledAt >= this.pollFreshness;
			boolean working = hasTasks() || isTimerDue(now);
			boolean spinning = !working && this.spin.allowance() > 0;
			if (pollDue && (working || spinning)) {
				now = polledAt = poll(now);
			}
			else if (spinning && spinForTask(now)) {
				now = Activity.now();
				this.activity.busyFrom(now);
			}
			else if (!working) {
				now = polledAt = sleep(now);
			}
			now = runTasks(now, polledAt + this.slice);
			this.admission.turnEnded(now);
		}
		while (!isShuttingDown() || !windDown());
	}

	/** Looks at the sockets and serves those that are ready. Returns the time after. */
	private long poll(long since) {
		if (!isShuttingDown()) {
			this.io.tryOpen();
		}
		long ownTicket = this.tasks.lastOwnTicket();
		this.activity.polling();
		int events = this.io.run(this.context);
		boolean slept = this.sleep.end();
		if (!this.repeatsEvents && this.tasks.lastOwnTicket() != ownTicket) {
			runTasksUpTo(this.tasks.lastOwnTicket(), Activity.now() + CATCH_UP_LIMIT);
		}
		if (events > 0) {
			workOffExcess(slept ? this.sleep.endedAt() : since);
		}
		return (slept && events == 0) ? this.sleep.endedAt() : Activity.now();
	}

	/**
	 * Gives the tasks above the high-water mark extra time, in proportion to their number
	 * and to the time that I/O has just taken. With one slice after each long batch of
	 * events, two busy loops that feed each other would fill the heap.
	 */
	private void workOffExcess(long ioStartedAt) {
		long excess = this.admission.excess();
		if (excess > 0) {
			long now = Activity.now();
			long extra = Math.min(now - ioStartedAt, CATCH_UP_LIMIT) * excess / EXCESS_FOR_EQUAL_TIME;
			runTasksUpTo(this.tasks.taken() + excess, now + Math.min(extra, CATCH_UP_LIMIT));
		}
	}

	private long sleep(long since) {
		this.sleep.begin(since);
		// size() also sees a task whose producer has reserved but not yet published.
		if (hasTasks() || this.tasks.size() > 0) {
			this.sleep.end();
		}
		long now = poll(since);
		if (this.sleep.wasWoken()) {
			this.spin.wokenAfter(this.sleep.endedAt() - since);
		}
		return now;
	}

	private boolean spinForTask(long since) {
		this.activity.idleFrom(since);
		long until = since + this.spin.allowance();
		long now = since;
		boolean caught = false;
		while (!caught && now < until) {
			Thread.onSpinWait();
			now = Activity.now();
			caught = hasTasks();
		}
		this.spin.spun(now - since, caught);
		return caught;
	}

	/**
	 * Runs tasks until none is left or the deadline has passed. The clock is read after
	 * every one, since nothing tells a tiny task from a long one beforehand.
	 */
	private long runTasks(long start, long deadline) {
		Runnable timer;
		for (int i = 0; i < TIMERS_PER_TURN && (timer = pollScheduledTask(start)) != null; i++) {
			this.tasks.offer(timer);
		}
		long now = start;
		while (runOneTask()) {
			now = Activity.now();
			if (now >= deadline) {
				break;
			}
		}
		if (hasTasks()) {
			afterRunningAllTasks();
			now = Activity.now();
		}
		return now;
	}

	private boolean isTimerDue(long now) {
		long deadline = nextScheduledTaskDeadlineNanos();
		return deadline != -1 && deadline <= now;
	}

	@Override
	public ChannelFuture register(ChannelPromise promise) {
		this.parts.plan().threads().keepAliveFor(promise);
		return super.register(promise);
	}

	@Override
	public int registeredChannels() {
		return this.io.channelCount();
	}

	@Override
	public Iterator<Channel> registeredChannelsIterator() {
		return this.io.channels().iterator();
	}

	@Override
	public boolean isIoType(Class<? extends IoHandler> handlerType) {
		return this.parts.plan().transport().handlerType() == handlerType;
	}

	@Override
	public String toString() {
		return this.parts.name();
	}

	LoopMonitor monitor() {
		return this.monitor;
	}

	/** Whether new work is in good hands here. */
	boolean isSound() {
		return !isShuttingDown() && !this.monitor.isStalled() && !this.admission.isAtHighWaterMark();
	}

	void rebuildSelector() {
		if (thread() != null && !isShuttingDown()) {
			execute(this.io::rebuildSelector);
		}
	}

	private final class Context implements IoHandlerContext {

		/** Asked again by native handlers after they have armed their own wake-up. */
		@Override
		public boolean canBlock() {
			return ManagedEventLoop.this.sleep.isAnnounced();
		}

		@Override
		public long delayNanos(long currentTimeNanos) {
			return Math.min(ManagedEventLoop.this.delayNanos(currentTimeNanos), longestSleep());
		}

		@Override
		public long deadlineNanos() {
			long deadline = ManagedEventLoop.this.deadlineNanos();
			long limit = longestSleep();
			return (limit == Long.MAX_VALUE) ? deadline : Math.min(deadline, Activity.now() + limit);
		}

		private long longestSleep() {
			return ManagedEventLoop.this.admission.longestSleep();
		}

	}

}
