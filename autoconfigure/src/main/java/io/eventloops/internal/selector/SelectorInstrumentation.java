package io.eventloops.internal.selector;

import java.lang.reflect.Field;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Set;

/**
 * Decides a selector's mode, and puts the array into the JDK's selector where the JVM
 * allows it.
 */
final class SelectorInstrumentation {

	private static final String JDK_PACKAGE = "sun.nio.ch";

	/** From this release on the JVM warns when reflection writes a final field. */
	private static final int FINAL_FIELDS_GUARDED_SINCE = 26;

	private SelectorInstrumentation() {
	}

	static SelectorReport apply(Selector selector, Set<SelectionKey> readyKeys, boolean disabled) {
		if (disabled) {
			return SelectorReport.plain("the optimization is disabled");
		}
		Class<?> type = selector.getClass();
		while (type != null && !type.getName().equals(JDK_PACKAGE + ".SelectorImpl")) {
			type = type.getSuperclass();
		}
		if (type == null) {
			return SelectorReport.plain(selector.getClass().getName() + " is not a " + JDK_PACKAGE + ".SelectorImpl");
		}
		if (!type.getModule().isOpen(JDK_PACKAGE, SelectorInstrumentation.class.getModule())) {
			return SelectorReport.callback("java.base does not open " + JDK_PACKAGE);
		}
		if (Runtime.version().feature() >= FINAL_FIELDS_GUARDED_SINCE) {
			return SelectorReport.callback("this JVM warns about writes to final fields");
		}
		try {
			swap(selector, type.getDeclaredField("selectedKeys"), type.getDeclaredField("publicSelectedKeys"),
					readyKeys);
			return new SelectorReport(true, true, "java.base opens " + JDK_PACKAGE);
		}
		catch (ReflectiveOperationException | RuntimeException ex) {
			return SelectorReport.callback("the key set could not be replaced: " + ex);
		}
	}

	/** Writes both fields or neither. */
	static void swap(Object target, Field first, Field second, Object value) throws IllegalAccessException {
		first.setAccessible(true);
		second.setAccessible(true);
		Object original = first.get(target);
		first.set(target, value);
		try {
			second.set(target, value);
		}
		catch (IllegalAccessException | RuntimeException ex) {
			first.set(target, original);
			throw ex;
		}
	}

}
