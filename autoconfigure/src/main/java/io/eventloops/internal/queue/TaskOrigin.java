package io.eventloops.internal.queue;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RunnableFuture;

import io.netty.util.concurrent.EventExecutorGroup;
import org.jspecify.annotations.Nullable;

/**
 * Tells the tasks of I/O libraries, which lose data when they are refused, from the
 * application's. A task is a library's if its class is, or if a library hands it over: a
 * Java agent may have wrapped it in a class of its own.
 */
public final class TaskOrigin {

	/** Netty, and the libraries that the starter puts on its loops. */
	public static final List<String> IO_LIBRARIES = List.of("io.netty", "reactor", "io.rsocket", "io.lettuce",
			"io.grpc", "io.r2dbc", "io.asyncer.r2dbc", "org.mariadb.r2dbc");

	/** What the caller gave to a {@code submit} or {@code schedule} that is under way. */
	private static final ThreadLocal<Object> WRAPPED = new ThreadLocal<>();

	private static final Wrapping END = () -> WRAPPED.set(null);

	/**
	 * Hidden frames show whose method reference, such as {@code loop::execute}, it is.
	 */
	private static final StackWalker STACK = StackWalker
		.getInstance(Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));

	private final List<String> prefixes;

	/**
	 * Creates the test.
	 * @param packages the libraries' packages, each with its subpackages
	 */
	public TaskOrigin(List<String> packages) {
		this.prefixes = packages.stream().map((name) -> name + ".").toList();
	}

	/**
	 * Begins a call that wraps a task in a future, which shows nothing of what is inside,
	 * so that the task inside is the one judged.
	 * @param task the task, or the collection whose first task stands for all
	 * @return what to close when the call returns
	 */
	public static Wrapping wrapping(@Nullable Object task) {
		WRAPPED.set(task);
		return END;
	}

	boolean isLibrary(Runnable task) {
		// Other tasks can come during that call, such as the write of a log appender.
		Object wrapped = (task instanceof RunnableFuture) ? WRAPPED.get() : null;
		if (wrapped instanceof Collection<?> tasks) {
			wrapped = tasks.iterator().next();
		}
		return isLibrary(((wrapped != null) ? wrapped : task).getClass())
				|| STACK.walk((frames) -> frames.dropWhile((frame) -> !isHandOver(frame))
					.dropWhile(TaskOrigin::isHandOver)
					.limit(1)
					.anyMatch((caller) -> isLibrary(caller.getDeclaringClass())));
	}

	/**
	 * An executor's own methods pass on their caller's task, except to register a handle.
	 */
	private static boolean isHandOver(StackWalker.StackFrame frame) {
		return EventExecutorGroup.class.isAssignableFrom(frame.getDeclaringClass())
				&& !frame.getMethodName().equals("register");
	}

	private boolean isLibrary(Class<?> type) {
		return this.prefixes.stream().anyMatch(type.getName()::startsWith);
	}

	/** A wrapping call that is under way. */
	public interface Wrapping extends AutoCloseable {

		@Override
		void close();

	}

}
