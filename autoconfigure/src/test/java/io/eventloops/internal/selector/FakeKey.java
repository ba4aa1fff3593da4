package io.eventloops.internal.selector;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.spi.SelectorProvider;
import java.util.function.IntConsumer;

/**
 * A registered key whose ready operations a test sets, as a selector would.
 */
final class FakeKey extends SelectionKey {

	private int interest = OP_READ | OP_WRITE;

	private int ready;

	private boolean valid = true;

	FakeKey(IntConsumer onEvent) throws IOException {
		attach(new KeyRegistration(new TestHandle(new Channel(), onEvent), null));
	}

	FakeKey ready(int ops) {
		this.ready = ops;
		return this;
	}

	@Override
	public int readyOps() {
		return whileValid(this.ready);
	}

	@Override
	public int interestOps() {
		return whileValid(this.interest);
	}

	private int whileValid(int ops) {
		if (!this.valid) {
			throw new CancelledKeyException();
		}
		return ops;
	}

	@Override
	public SelectionKey interestOps(int ops) {
		this.interest = ops;
		return this;
	}

	@Override
	public boolean isValid() {
		return this.valid;
	}

	@Override
	public void cancel() {
		this.valid = false;
	}

	@Override
	public SelectableChannel channel() {
		throw new UnsupportedOperationException();
	}

	@Override
	public Selector selector() {
		throw new UnsupportedOperationException();
	}

	private final class Channel extends SelectableChannel {

		@Override
		public SelectionKey register(Selector selector, int ops, Object attachment) {
			return FakeKey.this;
		}

		@Override
		public SelectionKey keyFor(Selector selector) {
			return FakeKey.this;
		}

		@Override
		public SelectorProvider provider() {
			return SelectorProvider.provider();
		}

		@Override
		public int validOps() {
			return OP_READ | OP_WRITE;
		}

		@Override
		public boolean isRegistered() {
			return true;
		}

		@Override
		public SelectableChannel configureBlocking(boolean block) {
			return this;
		}

		@Override
		public boolean isBlocking() {
			return false;
		}

		@Override
		public Object blockingLock() {
			return this;
		}

		@Override
		protected void implCloseChannel() {
			cancel();
		}

	}

}
