package io.eventloops.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

import io.netty.channel.IoEventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.EventExecutorChooserFactory;
import io.netty.util.concurrent.EventExecutorChooserFactory.EventExecutorChooser;
import io.netty.util.concurrent.Future;
import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;

/**
 * The loops of one group, and what the NIO and the native group class have in common.
 * <p>
 * Netty asks a group for its loops before the group's own fields are set, and passes
 * nothing of the group's choosing but the executor. So this is that executor.
 */
final class GroupMembers implements Executor, EventExecutorChooserFactory {

	private static final InternalLogger logger = InternalLoggerFactory.getInstance(ManagedEventLoopGroup.class);

	/** Time for a loop that has used up its timeout to close its channels. */
	private static final long CLOSING_MARGIN = TimeUnit.SECONDS.toNanos(2);

	private final GroupConfiguration configuration;

	private final List<ManagedEventLoop> loops = new ArrayList<>();

	GroupMembers(GroupConfiguration configuration) {
		this.configuration = configuration;
	}

	GroupSettings settings() {
		return this.configuration.settings();
	}

	ManagedEventLoop add(IoEventLoopGroup group) {
		String name = "eventloop-" + settings().name() + "-" + this.loops.size();
		ManagedEventLoop loop = new ManagedEventLoop(group, name, this.configuration);
		this.loops.add(loop);
		return loop;
	}

	@Override
	public void execute(Runnable command) {
		throw new UnsupportedOperationException("Each loop starts its own thread");
	}

	@Override
	public EventExecutorChooser newChooser(EventExecutor[] executors) {
		ManagedEventLoop[] all = this.loops.toArray(ManagedEventLoop[]::new);
		return switch (settings().chooser()) {
			case ROUND_ROBIN -> new RoundRobinChooser(all);
			case LEAST_LOADED -> new LeastLoadedChooser(all);
		};
	}

	List<LoopMonitor> monitors() {
		return this.loops.stream().map((loop) -> (LoopMonitor) loop.monitor).toList();
	}

	void rebuildSelectors() {
		this.loops.forEach(ManagedEventLoop::rebuildSelector);
	}

	CompletableFuture<Void> releaseDescriptors() {
		return CompletableFuture
			.allOf(this.loops.stream().map(ManagedEventLoop::releaseDescriptors).toArray(CompletableFuture<?>[]::new));
	}

	Future<?> shutdownGracefully(IoEventLoopGroup group) {
		GroupSettings.Shutdown shutdown = settings().shutdown();
		return group.shutdownGracefully(shutdown.quietPeriod().toNanos(), shutdown.timeout().toNanos(),
				TimeUnit.NANOSECONDS);
	}

	void close(IoEventLoopGroup group) {
		shutdownGracefully(group);
		long deadline = System.nanoTime() + settings().shutdown().timeout().toNanos() + CLOSING_MARGIN;
		try {
			for (ManagedEventLoop loop : this.loops) {
				if (!loop.inEventLoop()) {
					awaitEnd(loop, deadline);
				}
			}
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
		}
	}

	private void awaitEnd(ManagedEventLoop loop, long deadline) throws InterruptedException {
		boolean terminated = loop.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
		Thread thread = loop.thread();
		if (thread == null) {
			return;
		}
		if (terminated) {
			TimeUnit.NANOSECONDS.timedJoin(thread, CLOSING_MARGIN);
			return;
		}
		Throwable position = new IllegalStateException(loop + " is held here");
		position.setStackTrace(thread.getStackTrace());
		logger.warn("{} did not end within {}", loop, settings().property("shutdown.timeout"), position);
	}

}
