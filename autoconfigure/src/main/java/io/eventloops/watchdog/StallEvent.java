package io.eventloops.watchdog;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/**
 * A stall in a flight recording, written when it ends.
 */
@Name("io.eventloops.Stall")
@Label("Event Loop Stall")
@Description("One task or I/O handler held an event loop for the stall threshold or longer")
@Category("Eventloops")
@StackTrace(false)
final class StallEvent extends Event {

	@Label("Loop")
	String loop;

	@Label("Held For")
	@Timespan
	long held;

	@Label("Application Frame")
	String frame;

	@Label("Stack")
	String stack;

	@Label("Lock Owner")
	@Nullable String lockOwner;

	StallEvent(Stall stall) {
		this.loop = stall.loop();
		this.held = stall.duration().toNanos();
		this.frame = stall.frame();
		this.stack = String.join("\n", stall.stack());
		this.lockOwner = stall.lockOwner();
	}

}
