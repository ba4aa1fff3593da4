package io.eventloops.loop;

import org.jspecify.annotations.Nullable;

/**
 * The view of one loop from outside. No method waits for the loop, starts it or changes
 * it.
 */
public sealed interface LoopMonitor permits DefaultLoopMonitor {

	/**
	 * Returns the name of the loop and its thread.
	 * @return such as {@code eventloop-default-0}
	 */
	String name();

	/**
	 * Returns the settings of the loop's group.
	 * @return the settings in effect
	 */
	GroupSettings settings();

	/**
	 * Returns the loop's thread.
	 * @return the thread, or {@code null} if the loop has not started
	 */
	@Nullable Thread thread();

	/**
	 * Returns what the loop is doing.
	 * @return the state at this moment
	 */
	LoopState state();

	/**
	 * Reads all of the loop's figures.
	 * @return the figures at this moment
	 */
	LoopSnapshot snapshot();

}
