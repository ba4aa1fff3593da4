package io.eventloops.loop;

import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

import io.netty.channel.IoEventLoopGroup;
import io.netty.util.concurrent.Future;

/**
 * The consumer's side of a loop's queue: it runs tasks, and in a shutdown all that were
 * accepted. It is a base class because Netty's hooks for that are protected.
 */
abstract class DrainingEventLoop extends LimitedEventLoop {

	/** Even a shutdown with no timeout gives the channels' last tasks this long. */
	private static final long MIN_DRAIN = TimeUnit.SECONDS.toNanos(1);

	private final TaskQueue tasks;

	private final Admission admission;

	private final Activity activity;

	private volatile long drainTimeout = MIN_DRAIN;

	private long drainDeadline = Long.MAX_VALUE;

	private long tasksAtLastWindDown = -1;

	DrainingEventLoop(IoEventLoopGroup parent, Executor executor, LoopParts parts) {
		super(parent, executor, parts);
		this.tasks = parts.tasks();
		this.admission = parts.admission();
		this.activity = parts.activity();
	}

	/** Runs tasks up to a ticket or a deadline, and tells whether there was one. */
	final boolean runTasksUpTo(long ticket, long deadline) {
		boolean ran = false;
		while (this.tasks.taken() < ticket && Activity.now() < deadline && runOneTask()) {
			ran = true;
		}
		return ran;
	}

	final boolean runOneTask() {
		Runnable task = pollTaskFrom(this.tasks);
		if (task == null) {
			return false;
		}
		this.admission.taskTaken();
		safeExecute(task);
		this.activity.taskCompleted();
		return true;
	}

	/**
	 * One turn of a shutdown. Writes that were queued before it still reach their
	 * channel.
	 */
	final boolean windDown() {
		if (this.drainDeadline == Long.MAX_VALUE) {
			this.drainDeadline = Activity.now() + this.drainTimeout;
			runTasksUpTo(this.tasks.taken() + this.tasks.size(), this.drainDeadline);
		}
		if (this.activity.tasks() != this.tasksAtLastWindDown) {
			// Tasks of an ordinary turn start the quiet period again, too.
			this.tasksAtLastWindDown = this.activity.tasks();
			updateLastExecutionTime();
		}
		ioHandler().prepareToDestroy();
		return confirmShutdown();
	}

	/**
	 * Drains the queue during a shutdown. It gives up at the timeout, or a task that
	 * keeps resubmitting itself would hold the loop for ever. Once no more tasks are
	 * accepted, it runs all that were.
	 */
	@Override
	protected final boolean runAllTasks() {
		this.drainDeadline = Math.min(this.drainDeadline, Activity.now() + this.drainTimeout);
		boolean ran = runTasksUpTo(Long.MAX_VALUE, this.drainDeadline);
		if (isShutdown()) {
			while (this.tasks.size() > 0) {
				if (!runOneTask()) {
					Thread.onSpinWait();
				}
			}
			cancelScheduledTasks();
		}
		afterRunningAllTasks();
		if (ran) {
			updateLastExecutionTime();
		}
		return ran;
	}

	@Override
	public final Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
		if (!isShuttingDown()) {
			this.drainTimeout = Math.max(MIN_DRAIN, Math.min(unit.toNanos(timeout), Long.MAX_VALUE / 2));
		}
		return super.shutdownGracefully(quietPeriod, timeout, unit);
	}

}
