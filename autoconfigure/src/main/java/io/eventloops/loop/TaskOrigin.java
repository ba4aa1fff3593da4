package io.eventloops.loop;

import java.util.List;
import java.util.function.Supplier;

/**
 * Tells the tasks of I/O libraries, which lose data when they are refused, from the
 * application's, by the package of the task's class.
 */
final class TaskOrigin {

	/** Netty, and the libraries that the starter puts on its loops. */
	static final List<String> IO_LIBRARIES = List.of("io.netty", "reactor", "io.rsocket", "io.lettuce", "io.grpc",
			"io.r2dbc", "io.asyncer.r2dbc", "org.mariadb.r2dbc");

	/** The loop's own errands, such as a rebuild, are never refused either. */
	private static final String OWN = ManagedEventLoop.class.getName() + "$";

	/** What the caller gave to a {@code submit} or {@code schedule} that is under way. */
	private static final ThreadLocal<Object> WRAPPED = new ThreadLocal<>();

	private final List<String> prefixes;

	TaskOrigin(List<String> packages) {
		this.prefixes = packages.stream().map((name) -> name + ".").toList();
	}

	/**
	 * Runs a call that wraps a task in one of Netty's classes, which shows nothing of
	 * what is inside, so that the task inside is the one judged.
	 */
	static <T> T wrapping(Object task, Supplier<T> call) {
		WRAPPED.set(task);
		try {
			return call.get();
		}
		finally {
			WRAPPED.set(null);
		}
	}

	boolean isLibrary(Runnable task) {
		Object wrapped = WRAPPED.get();
		String className = ((wrapped != null) ? wrapped : task).getClass().getName();
		for (String prefix : this.prefixes) {
			if (className.startsWith(prefix)) {
				return true;
			}
		}
		return className.startsWith(OWN);
	}

}
