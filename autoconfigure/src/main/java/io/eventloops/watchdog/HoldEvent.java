package io.eventloops.watchdog;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;

/**
 * A hold in a flight recording.
 */
@Name("io.eventloops.Hold")
@Label("Event Loop Hold")
@Description("One task or I/O handler held an event loop for the hold threshold or longer")
final class HoldEvent extends LoopEvent {

	HoldEvent(String loop, WatchedGroup group, long held, Culprit culprit) {
		super(loop, group, held, culprit);
	}

}
