package io.eventloops.loop;

import java.util.List;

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
	 * Shuts the group down and waits for its threads to end. A loop that is still held
	 * after the shutdown timeout is logged with its stack and left behind.
	 */
	@Override
	void close();

}
