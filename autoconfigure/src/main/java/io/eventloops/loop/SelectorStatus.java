package io.eventloops.loop;

import io.eventloops.internal.selector.SelectorIoHandler;
import io.eventloops.internal.selector.SelectorReport;

/**
 * What a loop's selector really got.
 *
 * @param mode how ready keys are collected
 * @param reason why it is this mode
 * @param rebuilds how often the selector has been replaced
 */
public record SelectorStatus(SelectorMode mode, String reason, long rebuilds) {

	static SelectorStatus of(SelectorIoHandler handler) {
		SelectorReport report = handler.report();
		SelectorMode array = report.instrumented() ? SelectorMode.INSTRUMENTED : SelectorMode.CALLBACK;
		return new SelectorStatus(report.optimized() ? array : SelectorMode.PLAIN, report.reason(), handler.rebuilds());
	}

	/**
	 * Tells whether ready keys are collected in an array.
	 * @return {@code false} only in plain mode
	 */
	public boolean optimized() {
		return this.mode != SelectorMode.PLAIN;
	}

	/**
	 * Tells whether the array has been put into the JDK's selector.
	 * @return {@code true} only in instrumented mode
	 */
	public boolean instrumented() {
		return this.mode == SelectorMode.INSTRUMENTED;
	}

}
