package io.eventloops.loop;

import java.util.List;
import java.util.concurrent.CompletableFuture;

import io.netty.channel.IoEventLoopGroup;

/**
 * A group made by {@link EventLoopGroupBuilder}. Its {@link #shutdownGracefully()} uses
 * the group's own quiet period and timeout.
 */
public interface ManagedEventLoopGroup extends IoEventLoopGroup, AutoCloseable {

	/**
	 * Returns the group's name and settings.
	 * @return the settings in effect
	 */
	GroupSettings settings();

	/**
	 * Returns a view of each loop.
	 * @return the views, in the order of the loops
	 */
	List<LoopMonitor> monitors();

	/**
	 * Has each loop close its selector, epoll or io_uring descriptors: now if it has no
	 * channel, or else when the last one leaves. A loop goes on running tasks, and opens
	 * them again when a channel is registered.
	 * @return completes when every loop without an open channel has done so
	 */
	CompletableFuture<Void> releaseDescriptors();

	/**
	 * Shuts the group down and waits for its threads to end. A loop that is still held
	 * after the shutdown timeout is logged with its stack and left behind.
	 */
	@Override
	void close();

}
