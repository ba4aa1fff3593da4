package io.eventloops.watchdog;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.function.Predicate;

import static org.awaitility.Awaitility.await;

/**
 * Runs a task on a loop again and again, since one short hold may not be sampled.
 */
final class Repeat {

	private Repeat() {
	}

	static void until(ExecutorService loop, Callable<?> task, Callable<Boolean> condition) {
		await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(3)).until(() -> {
			loop.submit(task).get();
			return condition.call();
		});
	}

	static Hold untilHeld(ExecutorService loop, Callable<?> task, Watchdog watchdog, Predicate<Hold> wanted) {
		Hold[] found = new Hold[1];
		until(loop, task, () -> {
			found[0] = watchdog.holds().stream().filter(wanted).findFirst().orElse(null);
			return found[0] != null;
		});
		return found[0];
	}

}
