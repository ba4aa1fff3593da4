package io.eventloops.watchdog;

import java.util.List;

import org.jspecify.annotations.Nullable;

/**
 * Tells from a stack which route a loop was serving.
 *
 * @see Watchdog#addRouteFinder(RouteFinder)
 */
@FunctionalInterface
public interface RouteFinder {

	/**
	 * Finds the route. Called on the watchdog's thread, for each stack that it takes.
	 * @param stack the frames, the innermost first
	 * @return a pattern such as {@code GET /prices/{id}}, or {@code null} if the stack
	 * does not show one
	 */
	@Nullable String routeOf(List<StackTraceElement> stack);

}
