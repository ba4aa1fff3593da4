package io.eventloops.loop;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

import io.eventloops.internal.RepeatedWarning;
import io.eventloops.internal.queue.TaskLimits;
import io.eventloops.internal.queue.TaskOrigin;
import io.eventloops.internal.queue.TaskQueue;
import io.netty.channel.Channel;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandler;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import io.netty.util.concurrent.ScheduledFuture;
import org.jspecify.annotations.Nullable;

/**
 * Connects Netty's loop class to the parts that replace its own: {@link TaskLimits} is
 * the way in, {@link Turn} does the work, and {@link ShutdownDrain} ends it.
 */
final class ManagedEventLoop extends SingleThreadIoEventLoop {

	final GroupConfiguration configuration;

	final TaskQueue tasks = new TaskQueue();

	final LagProbe lagProbe = new LagProbe();

	final LoopIoHandler io = (LoopIoHandler) ioHandler();

	final TaskLimits limits;

	final Shedder shedder;

	final DefaultLoopMonitor monitor = new DefaultLoopMonitor(this);

	private final String name;

	private final Turn turn;

	private final ShutdownDrain drain;

	private final RepeatedWarning outOfMemory = new RepeatedWarning(ManagedEventLoop.class);

	private volatile @Nullable Thread thread;

	private volatile @Nullable Throwable failure;

	ManagedEventLoop(IoEventLoopGroup parent, String name, GroupConfiguration configuration) {
		// Netty's task queue gets only its wake-up marker, and tail tasks are rare.
		// So both queues are of a kind that takes no room while it is empty.
		super(parent, (Executor) (loop) -> configuration.threads().start(name, loop),
				(loop) -> new LoopIoHandler(loop, configuration), new ConcurrentLinkedQueue<>(),
				new ConcurrentLinkedQueue<>(), RejectedExecutionHandlers.reject());
		this.name = name;
		this.configuration = configuration;
		this.limits = new TaskLimits(name, configuration.taskLimits(), this.tasks, this.io.counters::progress);
		this.turn = new Turn(new Hooks(), this.tasks, this.limits, this.io, this.lagProbe, configuration.settings()) {
			@SuppressWarnings("UnusedVariable")
			long z0, z1, z2, z3, z4, z5, z6, z7, z8, z9, z10, z11, z12, z13, z14, z15;

		};
		this.shedder = new Shedder(this, this.io.counters, configuration);
		this.drain = new ShutdownDrain(this.tasks, this.turn);
	}

	@Override
	protected void run() {
		this.thread = Thread.currentThread();
		try {
			runTurns();
		}
		catch (Throwable ex) {
			// The error itself is kept, since there may be no memory to describe it.
			this.failure = ex;
			shutdownGracefully(0, 0, TimeUnit.SECONDS);
			throw ex;
		}
		finally {
			this.io.closeChannels();
			runAllTasks();
			this.io.counters.idleFrom(LoopCounters.now());
		}
	}

	private void runTurns() {
		OutOfMemoryError unreported = null;
		while (true) {
			try {
				// Nothing happens in the catch block, since even a log message needs
				// memory.
				OutOfMemoryError error = unreported;
				unreported = null;
				this.turn.reset();
				if (error != null) {
					this.outOfMemory.occurred("ran out of memory, and goes on", error);
				}
				do {
					this.turn.run();
				}
				while (!isShuttingDown() || !closeChannelsAndConfirmShutdown());
				return;
			}
			catch (OutOfMemoryError ex) {
				unreported = ex;
			}
		}
	}

	private boolean closeChannelsAndConfirmShutdown() {
		this.drain.runEarlierTasks();
		if (this.drain.ranTaskSinceLastCheck()) {
			// Tasks of an ordinary turn start the quiet period again, too.
			updateLastExecutionTime();
		}
		// Drops Netty's wake-up markers, which would count as pending tasks.
		pollTask();
		this.io.prepareToDestroy();
		boolean confirmed = confirmShutdown();
		this.turn.reset();
		return confirmed;
	}

	/** Netty calls this only during a shutdown. */
	@Override
	protected boolean runAllTasks() {
		boolean ran = this.drain.runTasks();
		if (isShutdown()) {
			this.drain.runLastTasks();
			cancelScheduledTasks();
		}
		afterRunningAllTasks();
		if (ran) {
			updateLastExecutionTime();
		}
		return ran;
	}

	@Override
	public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
		if (!isShuttingDown()) {
			this.drain.setTimeout(unit.toNanos(timeout));
		}
		return super.shutdownGracefully(quietPeriod, timeout, unit);
	}

	/** Every way of handing the loop a task ends here. */
	@Override
	protected void addTask(Runnable task) {
		if (isShutdown()) {
			reject();
		}
		if (inEventLoop()) {
			this.turn.addOwnTask(task);
			return;
		}
		this.limits.add(task, this.thread);
		if (this.io.sleep.isAnnounced() && this.limits.isPastHalfTheMark()) {
			// Tasks that do not wake the loop, such as unflushed writes, must not fill
			// it.
			wakeup(false);
		}
	}

	/** A task that has got past {@link #addTask(Runnable)} will run, so it stays. */
	@Override
	protected boolean removeTask(Runnable task) {
		return false;
	}

	@Override
	public int pendingTasks() {
		return this.tasks.size() + super.pendingTasks();
	}

	@Override
	public Future<?> submit(Runnable task) {
		try (TaskOrigin.Wrapping wrapping = wrapping(task)) {
			return super.submit(task);
		}
	}

	@Override
	public <T> Future<T> submit(Runnable task, T result) {
		try (TaskOrigin.Wrapping wrapping = wrapping(task)) {
			return super.submit(task, result);
		}
	}

	@Override
	public <T> Future<T> submit(Callable<T> task) {
		try (TaskOrigin.Wrapping wrapping = wrapping(task)) {
			return super.submit(task);
		}
	}

	@Override
	public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
		try (TaskOrigin.Wrapping wrapping = wrapping(task)) {
			return super.schedule(task, delay, unit);
		}
	}

	@Override
	public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
		try (TaskOrigin.Wrapping wrapping = wrapping(task)) {
			return super.schedule(task, delay, unit);
		}
	}

	@Override
	public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long delay, long period, TimeUnit unit) {
		try (TaskOrigin.Wrapping wrapping = wrapping(task)) {
			return super.scheduleAtFixedRate(task, delay, period, unit);
		}
	}

	@Override
	public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long delay, long gap, TimeUnit unit) {
		try (TaskOrigin.Wrapping wrapping = wrapping(task)) {
			return super.scheduleWithFixedDelay(task, delay, gap, unit);
		}
	}

	@Override
	public <T> List<java.util.concurrent.Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
			throws InterruptedException {
		try (TaskOrigin.Wrapping wrapping = wrapping(tasks)) {
			return super.invokeAll(tasks);
		}
	}

	@Override
	public <T> List<java.util.concurrent.Future<T>> invokeAll(Collection<? extends Callable<T>> tasks, long timeout,
			TimeUnit unit) throws InterruptedException {
		try (TaskOrigin.Wrapping wrapping = wrapping(tasks)) {
			return super.invokeAll(tasks, timeout, unit);
		}
	}

	@Override
	public <T> T invokeAny(Collection<? extends Callable<T>> tasks) throws InterruptedException, ExecutionException {
		try (TaskOrigin.Wrapping wrapping = wrapping(tasks)) {
			return super.invokeAny(tasks);
		}
	}

	@Override
	public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
			throws InterruptedException, ExecutionException, TimeoutException {
		try (TaskOrigin.Wrapping wrapping = wrapping(tasks)) {
			return super.invokeAny(tasks, timeout, unit);
		}
	}

	/** Whose task it is matters only where one can be refused. */
	private TaskOrigin.@Nullable Wrapping wrapping(Object task) {
		return (this.configuration.taskLimits().max() != null) ? TaskOrigin.wrapping(task) : null;
	}

	@Override
	public int registeredChannels() {
		return this.io.channelCount();
	}

	@Override
	public Iterator<Channel> registeredChannelsIterator() {
		List<Channel> channels = new ArrayList<>();
		this.io.forEachChannel((channel, handle) -> channels.add(channel));
		return List.copyOf(channels).iterator();
	}

	@Override
	public boolean isIoType(Class<? extends IoHandler> handlerType) {
		return this.configuration.transport().handlerType() == handlerType;
	}

	@Override
	public String toString() {
		return this.name;
	}

	@Nullable Thread thread() {
		return this.thread;
	}

	@Nullable Throwable failure() {
		return this.failure;
	}

	boolean canTakeMoreWork() {
		return !isShuttingDown() && !this.monitor.isStalled() && !this.limits.isAtHighWaterMark();
	}

	boolean shouldRefuseRequest() {
		return this.shedder.shouldRefuse(this.turn.lookedAt());
	}

	void rebuildSelector() {
		runIfStarted(this.io::rebuildSelector);
	}

	CompletableFuture<Void> releaseDescriptors() {
		CompletableFuture<Void> released = this.io.requestRelease();
		if (!runIfStarted(() -> {
		})) {
			released.complete(null);
		}
		return released;
	}

	private boolean runIfStarted(Runnable task) {
		if (this.thread == null || isShuttingDown()) {
			return false;
		}
		this.limits.addUnlimited(task);
		wakeup(false);
		return true;
	}

	private final class Hooks implements Turn.NettyHooks {

		@Override
		public boolean isShuttingDown() {
			return ManagedEventLoop.this.isShuttingDown();
		}

		@Override
		public void runTask(Runnable task) {
			safeExecute(task);
		}

		@Override
		public boolean hasTailTasks() {
			return hasTasks();
		}

		@Override
		public boolean runTailTasks() {
			boolean any = hasTasks();
			if (any) {
				afterRunningAllTasks();
			}
			return any;
		}

		@Override
		public long nextTimerDeadline() {
			return nextScheduledTaskDeadlineNanos();
		}

		@Override
		public @Nullable Runnable pollDueTimer(long now) {
			return pollScheduledTask(now);
		}

		@Override
		public long delayNanos(long currentTimeNanos) {
			return ManagedEventLoop.this.delayNanos(currentTimeNanos);
		}

		@Override
		public long deadlineNanos() {
			return ManagedEventLoop.this.deadlineNanos();
		}

	}

}
