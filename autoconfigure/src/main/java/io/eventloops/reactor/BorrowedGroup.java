package io.eventloops.reactor;

import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import java.util.stream.StreamSupport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.util.concurrent.AbstractEventExecutorGroup;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.ImmediateEventExecutor;

/**
 * A group as Reactor Netty gets to see it: the real loops, but no way to shut them down.
 */
final class BorrowedGroup extends AbstractEventExecutorGroup implements IoEventLoopGroup {

	private final IoEventLoopGroup group;

	/** Asked about the transport, because {@code next()} would skew the round robin. */
	private final IoEventLoop first;

	BorrowedGroup(IoEventLoopGroup group) {
		this.group = group;
		this.first = (IoEventLoop) group.iterator().next();
	}

	@Override
	public IoEventLoop next() {
		return this.group.next();
	}

	/** Reactor sends each loop a task, and would fail as a whole over a dead one. */
	@Override
	public Iterator<EventExecutor> iterator() {
		return StreamSupport.stream(this.group.spliterator(), false)
			.filter((loop) -> !loop.isShuttingDown())
			.iterator();
	}

	@Override
	@SuppressWarnings("deprecation")
	public ChannelFuture register(Channel channel, ChannelPromise promise) {
		return this.group.register(channel, promise);
	}

	@Override
	public boolean isCompatible(Class<? extends IoHandle> handleType) {
		return this.first.isCompatible(handleType);
	}

	@Override
	public boolean isIoType(Class<? extends IoHandler> handlerType) {
		return this.first.isIoType(handlerType);
	}

	@Override
	public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
		return ImmediateEventExecutor.INSTANCE.newSucceededFuture(null);
	}

	@Override
	@SuppressWarnings("deprecation")
	public void shutdown() {
	}

	@Override
	public Future<?> terminationFuture() {
		return this.group.terminationFuture();
	}

	@Override
	public boolean isShuttingDown() {
		return this.group.isShuttingDown();
	}

	@Override
	public boolean isShutdown() {
		return this.group.isShutdown();
	}

	@Override
	public boolean isTerminated() {
		return this.group.isTerminated();
	}

	@Override
	public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
		return this.group.awaitTermination(timeout, unit);
	}

	/** From Java 19 on, executors inherit a {@code close()} that waits for their end. */
	@SuppressWarnings({ "MissingOverride", "UnusedMethod" })
	public void close() {
	}

}
