package io.eventloops.watchdog;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.function.LongSupplier;

import org.jspecify.annotations.Nullable;

/**
 * Reads how many tasks an unmanaged loop has taken from its queue, which tells many short
 * tasks from one long one. Netty has no API that leads from a thread to its loop, and a
 * shaded copy has other types, so this reads Netty's fields by name.
 */
final class TakenTasks {

	private TakenTasks() {
	}

	/** Returns the count, which stays at 0 if it cannot be reached from this thread. */
	static LongSupplier of(Thread loop) {
		try {
			Object threadLocals = field(loop, ".FastThreadLocalThread", "threadLocalMap");
			if (field(threadLocals, "InternalThreadLocalMap", "indexedVariables") instanceof Object[] values) {
				for (Object value : values) {
					Object queue = field(value, ".SingleThreadEventExecutor", "taskQueue");
					if (queue != null) {
						Method index = queue.getClass().getMethod("currentConsumerIndex");
						index.setAccessible(true);
						return reader(new WeakReference<>(queue), index);
					}
				}
			}
			return () -> 0;
		}
		catch (ReflectiveOperationException | RuntimeException ex) {
			return () -> 0;
		}
	}

	private static LongSupplier reader(WeakReference<Object> reference, Method index) {
		return () -> {
			Object queue = reference.get();
			try {
				return (queue != null) ? (long) index.invoke(queue) : 0;
			}
			catch (ReflectiveOperationException ex) {
				throw new IllegalStateException(ex);
			}
		};
	}

	/** The field's value, or {@code null} if the object is not of such a class. */
	private static @Nullable Object field(@Nullable Object object, String classNameEnd, String name)
			throws ReflectiveOperationException {
		for (Class<?> type = (object != null) ? object.getClass() : null; type != null; type = type.getSuperclass()) {
			if (type.getName().endsWith(classNameEnd)) {
				Field field = type.getDeclaredField(name);
				field.setAccessible(true);
				return field.get(object);
			}
		}
		return null;
	}

}
