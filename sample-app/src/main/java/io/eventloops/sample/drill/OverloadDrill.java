package io.eventloops.sample.drill;

import java.time.Duration;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * Calls a route twice as often as the web server's one loop can answer it.
 */
@RestController("overload")
final class OverloadDrill implements Drill {

	private static final Duration WORK = Duration.ofMillis(4);

	private static final int PER_SECOND = 500;

	private static final Duration LENGTH = Duration.ofSeconds(10);

	private final Callers callers;

	OverloadDrill(Callers callers) {
		this.callers = callers;
	}

	@Override
	public String run() {
		return this.callers.call("/report", PER_SECOND, LENGTH);
	}

	@GetMapping("/report")
	String report() {
		Work.compute(WORK);
		return "Computed in " + WORK.toMillis() + " ms\n";
	}

}
