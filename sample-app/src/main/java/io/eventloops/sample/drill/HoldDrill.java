package io.eventloops.sample.drill;

import java.time.Duration;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Calls a route that blocks its loop briefly, as a JDBC query would. It is far too short
 * to be a stall.
 */
@RestController("hold")
final class HoldDrill implements Drill {

	private static final Duration QUERY_TIME = Duration.ofMillis(12);

	private static final int PER_SECOND = 20;

	private static final Duration LENGTH = Duration.ofSeconds(8);

	private final Callers callers;

	HoldDrill(Callers callers) {
		this.callers = callers;
	}

	@Override
	public String run() {
		return this.callers.call("/prices/7", PER_SECOND, LENGTH);
	}

	@GetMapping("/prices/{id}")
	String price(@PathVariable int id) throws InterruptedException {
		return queryPrice(id) + "\n";
	}

	private static long queryPrice(int id) throws InterruptedException {
		Thread.sleep(QUERY_TIME);
		return 100L * id;
	}

}
