package io.eventloops.loop;

import java.util.Locale;

/**
 * What a loop is doing.
 */
public enum LoopState {

	/** Nothing has used it yet, so it has no thread and no descriptor. */
	NOT_STARTED,

	/** Asleep, or spinning for a task. */
	IDLE,

	/** Running a task or serving a channel. */
	BUSY,

	/** Held by one task or handler for the stall threshold or longer. */
	STALLED,

	/** Shut down, or killed by an error. */
	TERMINATED;

	/**
	 * Returns the name as the endpoint shows it, such as {@code not-started}.
	 */
	@Override
	public String toString() {
		return name().toLowerCase(Locale.ROOT).replace('_', '-');
	}

}
