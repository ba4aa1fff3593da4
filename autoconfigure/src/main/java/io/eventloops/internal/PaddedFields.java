package io.eventloops.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The base of fields that share their cache line with nothing else. A value that one
 * thread writes for every task must not sit beside one that another thread reads for
 * every task.
 * <p>
 * The JVM places a class's fields after those of its superclass. So this class is the 128
 * bytes before them, and each use has a subclass with as many after them.
 */
public abstract class PaddedFields {

	/** Fills the gap after the object's header, where a subclass's field would go. */
	int gap;

	long a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13;

	/**
	 * Finds a field for access in another mode than it is declared with.
	 * @param lookup that of the calling class
	 * @param owner the class that declares the field
	 * @param name the field's name
	 * @return its handle
	 */
	public static VarHandle handle(MethodHandles.Lookup lookup, Class<?> owner, String name) {
		try {
			return lookup.unreflectVarHandle(owner.getDeclaredField(name));
		}
		catch (ReflectiveOperationException ex) {
			throw new LinkageError(ex.getMessage(), ex);
		}
	}

}
