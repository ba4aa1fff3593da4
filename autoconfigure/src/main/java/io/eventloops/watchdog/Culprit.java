package io.eventloops.watchdog;

import java.util.List;
import java.util.Locale;

import org.jspecify.annotations.Nullable;

/**
 * The code that a loop was in when its stack was taken.
 *
 * @param frame the innermost frame of the application, or else of a library
 * @param route the WebFlux route or gRPC method, if the stack shows it
 * @param call the JDK method that the thread was in, or else its innermost method
 * @param kind what the thread was doing
 * @param stack the stack, innermost frame first; a long one has gaps
 * @param lock the lock or condition that the thread was waiting for
 * @param lockOwner the name of the thread that held it
 */
public record Culprit(String frame, @Nullable String route, String call, Kind kind, List<String> stack,
		@Nullable String lock, @Nullable String lockOwner) {

	/** The class and method of the frame, without its line. */
	String method() {
		return this.frame.substring(0, this.frame.lastIndexOf('('));
	}

	/**
	 * What a thread was doing.
	 */
	public enum Kind {

		/** Waiting for time to pass. */
		SLEEPING,

		/** Waiting for a lock, a condition or a future. */
		LOCK,

		/** In a blocking call to a socket, a file or a native library. */
		IO,

		/** Using a processor. */
		COMPUTING;

		/**
		 * Returns the name as the endpoint shows it, such as {@code io}.
		 */
		@Override
		public String toString() {
			return name().toLowerCase(Locale.ROOT);
		}

	}

}
