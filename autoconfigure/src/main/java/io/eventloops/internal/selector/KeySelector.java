package io.eventloops.internal.selector;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Iterator;
import java.util.Set;

/**
 * One open selector, with the way of collecting ready keys that its mode calls for.
 */
final class KeySelector implements Closeable {

	private final Selector selector;

	private final ReadyKeys readyKeys = new ReadyKeys();

	private final SelectorReport report;

	private final boolean callback;

	private final Set<SelectionKey> ready;

	private boolean selectedSinceIteration;

	KeySelector(SelectorOptions options) throws IOException {
		this.selector = options.provider().openSelector();
		this.report = SelectorInstrumentation.apply(this.selector, this.readyKeys, options.disableOptimization());
		this.callback = this.report.optimized() && !this.report.instrumented();
		this.ready = this.report.optimized() ? this.readyKeys : this.selector.selectedKeys();
	}

	Selector jdkSelector() {
		return this.selector;
	}

	SelectorReport report() {
		return this.report;
	}

	boolean hasReadyKeys() {
		return !this.ready.isEmpty();
	}

	void selectNow() throws IOException {
		if (this.callback) {
			this.selector.selectNow(this.readyKeys);
		}
		else {
			this.selectedSinceIteration = true;
			this.selector.selectNow();
		}
	}

	void select(long timeoutMillis) throws IOException {
		if (this.callback) {
			this.selector.select(this.readyKeys, timeoutMillis);
		}
		else {
			this.selector.select(timeoutMillis);
		}
	}

	int dispatch() {
		if (!hasReadyKeys()) {
			return 0;
		}
		return this.report.optimized() ? this.readyKeys.dispatch() : dispatchOwnSet();
	}

	private int dispatchOwnSet() {
		int count = 0;
		this.selectedSinceIteration = false;
		// A select forced by a handler changes the set; the rest waits for the next
		// round.
		for (Iterator<SelectionKey> keys = this.ready.iterator(); !this.selectedSinceIteration
				&& keys.hasNext(); count++) {
			SelectionKey key = keys.next();
			keys.remove();
			KeyRegistration.of(key).dispatch();
		}
		return count;
	}

	@Override
	public void close() throws IOException {
		this.selector.close();
	}

}
