package io.eventloops.loop.internal;

import java.util.function.ObjLongConsumer;

import io.netty.channel.Channel;
import org.jspecify.annotations.Nullable;

/**
 * The watchdog's side of a loop. Every {@code LoopMonitor} is one. No method waits for
 * the loop or starts it, and only the loop's one watchdog may call those that change it.
 */
public interface WatchedLoop {

	/**
	 * Returns a number that stays the same exactly while one task or handler holds the
	 * loop.
	 * @return the number, or -1 if the loop is not at work
	 */
	long progress();

	/**
	 * Returns the time spent on tasks and channels so far.
	 * @return nanoseconds
	 */
	long busyNanos();

	/**
	 * Counts a stall. The loop is stalled until it moves on.
	 * @param progress the {@link #progress()} at which it is stuck
	 */
	void markStalled(long progress);

	/**
	 * Updates the utilization and starts the next measurement of the lag. A sleeping loop
	 * is not woken for that: its lag is zero.
	 * @return the lag in nanoseconds, or -1 if the loop is not running
	 */
	long sample();

	/**
	 * Tells whose event the loop is handling at this moment.
	 * @return the channel, or {@code null} if the loop is doing something else
	 */
	@Nullable Channel currentChannel();

	/**
	 * Goes through the registered channels.
	 * @param action takes each channel and the number of its events since the last call
	 */
	void forEachChannel(ObjLongConsumer<Channel> action);

}
