package io.eventloops.internal.selector;

/**
 * How a selector hands over its ready keys.
 *
 * @param optimized whether they are collected in an array
 * @param instrumented whether that array has replaced the selector's own set
 * @param reason why it is so
 */
public record SelectorReport(boolean optimized, boolean instrumented, String reason) {

	static SelectorReport plain(String reason) {
		return new SelectorReport(false, false, reason);
	}

	static SelectorReport callback(String reason) {
		return new SelectorReport(true, false, reason);
	}

}
