package io.eventloops.watchdog;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;

/**
 * Logs stalls and holds: each place once, and at a bounded rate.
 */
final class FindingsLog {

	static final int STALL_BURST = 10;

	static final int HOLD_BURST = 3;

	private static final int REMEMBERED_FRAMES = 256;

	private static final InternalLogger logger = InternalLoggerFactory.getInstance(Watchdog.class);

	private final Set<String> stallFrames = new LinkedHashSet<>();

	private final Allowance stallWarnings = new Allowance(STALL_BURST);

	private final Allowance holdWarnings = new Allowance(HOLD_BURST);

	/** Returns whether the stall was logged. */
	boolean stalled(WatchedGroup group, Stall stall) {
		if (this.stallFrames.contains(stall.frame()) || !this.stallWarnings.take()) {
			return false;
		}
		if (this.stallFrames.size() >= REMEMBERED_FRAMES) {
			this.stallFrames.remove(this.stallFrames.iterator().next());
		}
		this.stallFrames.add(stall.frame());
		logger.warn("{} has been stalled for {} ms in {}. Further stalls there are counted, not logged.{}",
				oneLine(group.describe(stall.loop())), stall.duration().toMillis(), summary(stall.culprit()),
				stack(stall.culprit()));
		return true;
	}

	void recovered(WatchedGroup group, Stall stall) {
		logger.info("{} has recovered after {} ms in {}", oneLine(group.describe(stall.loop())),
				stall.duration().toMillis(), oneLine(stall.frame()));
	}

	/** Returns whether the hold was logged. */
	boolean topHold(WatchedGroup group, Hold hold) {
		if (!this.holdWarnings.take()) {
			return false;
		}
		logger.warn("The loops of {} are held most by {}: {} ms recently, up to {} ms at a time.{}",
				oneLine(group.describe(hold.group())), summary(hold.culprit()), hold.total().toMillis(),
				hold.longest().toMillis(), stack(hold.culprit()));
		return true;
	}

	private static String summary(Culprit culprit) {
		String route = (culprit.route() == null) ? "" : " on " + culprit.route();
		String lock = (culprit.lock() == null) ? "" : ", waiting for " + culprit.lock();
		String owner = (culprit.lockOwner() == null) ? "" : " held by thread '" + culprit.lockOwner() + "'";
		return oneLine(culprit.frame() + route + " (" + culprit.kind() + ", " + culprit.call() + ")" + lock + owner);
	}

	private static String stack(Culprit culprit) {
		return culprit.stack()
			.stream()
			.map((line) -> System.lineSeparator() + (line.startsWith("...") ? "\t" : "\tat ") + oneLine(line))
			.collect(Collectors.joining());
	}

	/** Thread and method names are the application's text and may not forge log lines. */
	private static String oneLine(String text) {
		return text.replaceAll("[\\p{Cc}\\u2028\\u2029]", "?");
	}

	/** Allows a burst of warnings, and then one a minute. */
	private static final class Allowance {

		private static final long INTERVAL = TimeUnit.MINUTES.toNanos(1);

		private final int burst;

		private long fullAt = System.nanoTime();

		Allowance(int burst) {
			this.burst = burst;
		}

		boolean take() {
			long now = System.nanoTime();
			long used = Math.max(0, this.fullAt - now);
			if (used > (this.burst - 1) * INTERVAL) {
				return false;
			}
			this.fullAt = now + used + INTERVAL;
			return true;
		}

	}

}
