package io.eventloops.internal;

import java.util.concurrent.TimeUnit;

import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;
import org.jspecify.annotations.Nullable;

/**
 * A warning about a fault that may recur on every turn of a loop. It is logged at most
 * once a minute and counted in between. For one thread only.
 */
public final class RepeatedWarning {

	private static final long INTERVAL = TimeUnit.MINUTES.toNanos(1);

	private final InternalLogger logger;

	private long nextAt = System.nanoTime();

	private long suppressed;

	/**
	 * Creates a warning that has not been logged yet.
	 * @param source the class whose logger it uses
	 */
	public RepeatedWarning(Class<?> source) {
		this.logger = InternalLoggerFactory.getInstance(source);
	}

	/**
	 * Logs or counts one occurrence, under the name of the current thread.
	 * @param message what happened
	 * @param cause the exception, if there is one
	 */
	public void occurred(String message, @Nullable Throwable cause) {
		long now = System.nanoTime();
		if (now - this.nextAt < 0) {
			this.suppressed++;
			return;
		}
		try {
			String repeats = (this.suppressed > 0) ? " (" + this.suppressed + " more since the last warning)" : "";
			this.logger.warn(Thread.currentThread().getName() + ": " + message + repeats, cause);
			this.nextAt = now + INTERVAL;
			this.suppressed = 0;
		}
		catch (OutOfMemoryError ex) {
			// The caller is dealing with a fault, and must get to its end.
			this.suppressed++;
		}
	}

}
