package io.eventloops.loop;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.RunnableFuture;

import org.jspecify.annotations.Nullable;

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

	private static final Wrapping END = () -> WRAPPED.set(null);

	private final List<String> prefixes;

	TaskOrigin(List<String> packages) {
		this.prefixes = packages.stream().map((name) -> name + ".").toList();
	}

	/**
	 * Begins a call that wraps a task in a future, which shows nothing of what is inside,
	 * so that the task inside is the one judged.
	 */
	static Wrapping wrapping(@Nullable Object task) {
		WRAPPED.set(task);
		return END;
	}

	/** The tasks of one call come from one caller, so the first stands for all. */
	static Wrapping wrappingFirstOf(Collection<?> tasks) {
		return wrapping(tasks.isEmpty() ? null : tasks.iterator().next());
	}

	boolean isLibrary(Runnable task) {
		// Other tasks can come during that call, such as the write of a log appender.
		Object wrapped = (task instanceof RunnableFuture) ? WRAPPED.get() : null;
		String className = ((wrapped != null) ? wrapped : task).getClass().getName();
		for (String prefix : this.prefixes) {
			if (className.startsWith(prefix)) {
				return true;
			}
		}
		return className.startsWith(OWN);
	}

	/** A wrapping call that is under way. */
	interface Wrapping extends AutoCloseable {

		@Override
		void close();

	}

}
