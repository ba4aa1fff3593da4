package io.eventloops.loop;

/**
 * How a selector hands over its ready keys.
 */
public enum SelectorMode {

	/**
	 * In an array that has replaced the selector's own set. Needs {@code sun.nio.ch}
	 * open.
	 */
	INSTRUMENTED,

	/**
	 * In an array filled through {@code Selector.select(Consumer)}. Needs no JVM flag.
	 */
	CALLBACK,

	/**
	 * In the selector's own hash set.
	 */
	PLAIN

}
