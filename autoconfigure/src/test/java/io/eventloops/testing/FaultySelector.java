package io.eventloops.testing;

import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.spi.AbstractSelectableChannel;
import java.nio.channels.spi.AbstractSelectionKey;
import java.nio.channels.spi.AbstractSelector;
import java.util.HashSet;
import java.util.Set;

/**
 * A working selector, on top of a real one, that lets a fault strike before each select.
 */
final class FaultySelector extends AbstractSelector {

	private final Selector real;

	private final FaultySelectors.Fault fault;

	private final Set<SelectionKey> keys = new HashSet<>();

	private final Set<SelectionKey> selected = new HashSet<>();

	FaultySelector(FaultySelectors provider, Selector real, FaultySelectors.Fault fault) {
		super(provider);
		this.real = real;
		this.fault = fault;
	}

	@Override
	protected SelectionKey register(AbstractSelectableChannel channel, int ops, Object attachment) {
		try {
			Key key = new Key(channel.register(this.real, ops));
			key.inner.attach(key);
			key.attach(attachment);
			this.keys.add(key);
			return key;
		}
		catch (IOException ex) {
			throw new IllegalStateException(ex);
		}
	}

	@Override
	public int selectNow() throws IOException {
		return select(-1);
	}

	@Override
	public int select() throws IOException {
		return select(0);
	}

	@Override
	public int select(long timeout) throws IOException {
		boolean early = this.fault.strikes(this);
		synchronized (cancelledKeys()) {
			cancelledKeys().forEach(this::drop);
			cancelledKeys().clear();
		}
		return (early || timeout < 0) ? this.real.selectNow(this::report) : this.real.select(this::report, timeout);
	}

	private void report(SelectionKey inner) {
		this.selected.add((Key) inner.attachment());
	}

	private void drop(SelectionKey key) {
		this.keys.remove(key);
		this.selected.remove(key);
		deregister((Key) key);
		((Key) key).inner.cancel();
	}

	@Override
	public Set<SelectionKey> keys() {
		return this.keys;
	}

	@Override
	public Set<SelectionKey> selectedKeys() {
		return this.selected;
	}

	@Override
	public Selector wakeup() {
		this.real.wakeup();
		return this;
	}

	@Override
	protected void implCloseSelector() throws IOException {
		Set.copyOf(this.keys).forEach(this::drop);
		this.real.close();
	}

	private final class Key extends AbstractSelectionKey {

		private final SelectionKey inner;

		Key(SelectionKey inner) {
			this.inner = inner;
		}

		@Override
		public SelectableChannel channel() {
			return this.inner.channel();
		}

		@Override
		public Selector selector() {
			return FaultySelector.this;
		}

		@Override
		public int interestOps() {
			return this.inner.interestOps();
		}

		@Override
		public SelectionKey interestOps(int ops) {
			this.inner.interestOps(ops);
			return this;
		}

		@Override
		public int readyOps() {
			return this.inner.readyOps();
		}

	}

}
