package io.eventloops.watchdog;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;

/**
 * A stall in a flight recording.
 */
@Name("io.eventloops.Stall")
@Label("Event Loop Stall")
@Description("One task or I/O handler held an event loop for the stall threshold or longer")
final class StallEvent extends LoopEvent {

	StallEvent(String loop, WatchedGroup group, long held, Culprit culprit) {
		super(loop, group, held, culprit);
	}

}
