package io.eventloops.selector;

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

	private final SelectorStatus status;

	private final SelectorMode mode;

	private final Set<SelectionKey> ready;

	private boolean selectedSinceIteration;

	KeySelector(SelectorOptions options, long rebuilds) throws IOException {
		this.selector = options.provider().openSelector();
		this.status = SelectorInstrumentation.apply(this.selector, this.readyKeys, options.disableOptimization(),
				rebuilds);
		this.mode = this.status.mode();
		this.ready = (this.mode == SelectorMode.PLAIN) ? this.selector.selectedKeys() : this.readyKeys;
	}

	Selector jdkSelector() {
		return this.selector;
	}

	SelectorStatus status() {
		return this.status;
	}

	boolean hasReadyKeys() {
		return !this.ready.isEmpty();
	}

	void selectNow() throws IOException {
		if (this.mode == SelectorMode.CALLBACK) {
			this.selector.selectNow(this.readyKeys);
		}
		else {
			this.selectedSinceIteration = true;
			this.selector.selectNow();
		}
	}

	void select(long timeoutMillis) throws IOException {
		if (this.mode == SelectorMode.CALLBACK) {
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
		return (this.mode == SelectorMode.PLAIN) ? dispatchOwnSet() : this.readyKeys.dispatch();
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
