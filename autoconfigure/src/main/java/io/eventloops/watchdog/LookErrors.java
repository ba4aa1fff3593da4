package io.eventloops.watchdog;

import java.util.concurrent.TimeUnit;

import io.eventloops.internal.RepeatedWarning;
import org.jspecify.annotations.Nullable;

/**
 * The errors of the watchdog's looks. Recording one needs no memory and never throws, so
 * the watchdog outlives a full heap.
 */
final class LookErrors {

	/** For how long every look has to fail before that is reported. */
	private static final long TOLERATED = TimeUnit.SECONDS.toNanos(3);

	private final RepeatedWarning warning = new RepeatedWarning(Watchdog.class);

	private boolean failing;

	private long failingSince;

	private volatile @Nullable Throwable lasting;

	void lookSucceeded() {
		this.failing = false;
		this.lasting = null;
	}

	void lookFailed(Throwable error) {
		long now = System.nanoTime();
		if (!this.failing) {
			this.failing = true;
			this.failingSince = now;
		}
		if (now - this.failingSince >= TOLERATED) {
			this.lasting = error;
		}
		try {
			this.warning.occurred("could not look at the loops", error);
		}
		catch (Throwable ignored) {
			// Logging needs memory, and the error may be that there is none.
		}
	}

	/** May be called from any thread. */
	@Nullable String lastingFailure() {
		Throwable error = this.lasting;
		return (error != null) ? "every look at the loops fails with " + error : null;
	}

}
