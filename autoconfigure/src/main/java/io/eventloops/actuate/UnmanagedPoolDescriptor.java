package io.eventloops.actuate;

import java.util.List;

import io.eventloops.watchdog.UnmanagedPool;
import org.jspecify.annotations.Nullable;

/**
 * One pool of unmanaged loops in the endpoint's answer.
 *
 * @param name the name of its threads without the closing numbers
 * @param library the library, if that name tells it
 * @param loops how many loops are running
 * @param stalls the stalls so far
 * @param heldMillis an estimate of the time for which its loops have been held
 * @param currentStalls the stalls that its loops are in
 */
public record UnmanagedPoolDescriptor(String name, @Nullable String library, int loops, long stalls, double heldMillis,
		List<StallDescriptor> currentStalls) {

	static UnmanagedPoolDescriptor of(UnmanagedPool pool) {
		return new UnmanagedPoolDescriptor(pool.name(), pool.library(), pool.loops().size(), pool.stalls(),
				LoopDescriptor.millis(pool.held()), pool.currentStalls().stream().map(StallDescriptor::of).toList());
	}

}
