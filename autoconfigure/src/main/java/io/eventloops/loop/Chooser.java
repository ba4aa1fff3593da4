package io.eventloops.loop;

/**
 * How a group picks the loop for a new channel or task. Either way it passes over loops
 * that are stalled, dead or above their high-water mark while there are others.
 */
public enum Chooser {

	/** Each loop in turn. */
	ROUND_ROBIN,

	/**
	 * The loop with the fewest channels and pending tasks, weighted by its utilization.
	 */
	LEAST_LOADED

}
