package io.eventloops.watchdog;

import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a hold or a stall in a flight recording, written when it ends.
 */
@Category("Eventloops")
@StackTrace(false)
abstract class LoopEvent extends Event {

	@Label("Loop")
	String loop;

	@Label("Group")
	String group;

	@Label("Unmanaged")
	boolean unmanaged;

	@Label("Held For")
	@Timespan
	long held;

	@Label("Application Frame")
	String frame;

	@Label("Route")
	@Nullable String route;

	@Label("Call")
	String call;

	@Label("Kind")
	String kind;

	@Label("Stack")
	String stack;

	@Label("Lock Owner")
	@Nullable String lockOwner;

	LoopEvent(String loop, WatchedGroup group, long held, Culprit culprit) {
		this.loop = loop;
		this.group = group.name;
		this.unmanaged = group.unmanaged;
		this.held = held;
		this.frame = culprit.frame();
		this.route = culprit.route();
		this.call = culprit.call();
		this.kind = culprit.kind().toString();
		this.stack = String.join("\n", culprit.stack());
		this.lockOwner = culprit.lockOwner();
	}

}
