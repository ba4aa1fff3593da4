package io.eventloops.testing;

import java.io.IOException;
import java.net.ProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Opens selectors that misbehave on demand.
 */
public final class FaultySelectors extends SelectorProvider {

	private final List<Selector> opened = new CopyOnWriteArrayList<>();

	private final boolean wrap;

	private volatile boolean openable = true;

	private volatile Fault fault = (selector) -> false;

	private FaultySelectors(boolean wrap) {
		this.wrap = wrap;
	}

	/** The JDK's own selectors, which can be optimized but take no {@link Fault}. */
	public static FaultySelectors real() {
		return new FaultySelectors(false);
	}

	/** Selectors that consult the {@link Fault} before each select. */
	public static FaultySelectors wrapping() {
		return new FaultySelectors(true);
	}

	public void openable(boolean openable) {
		this.openable = openable;
	}

	public void inject(Fault fault) {
		this.fault = fault;
	}

	public List<Selector> opened() {
		return this.opened;
	}

	public Selector latest() {
		return this.opened.get(this.opened.size() - 1);
	}

	@Override
	public AbstractSelector openSelector() throws IOException {
		if (!this.openable) {
			throw new IOException("Too many open files");
		}
		AbstractSelector real = provider().openSelector();
		AbstractSelector selector = this.wrap ? new FaultySelector(this, real, (self) -> this.fault.strikes(self))
				: real;
		this.opened.add(selector);
		return selector;
	}

	@Override
	public DatagramChannel openDatagramChannel() throws IOException {
		return provider().openDatagramChannel();
	}

	@Override
	public DatagramChannel openDatagramChannel(ProtocolFamily family) throws IOException {
		return provider().openDatagramChannel(family);
	}

	@Override
	public Pipe openPipe() throws IOException {
		return provider().openPipe();
	}

	@Override
	public ServerSocketChannel openServerSocketChannel() throws IOException {
		return provider().openServerSocketChannel();
	}

	@Override
	public SocketChannel openSocketChannel() throws IOException {
		return provider().openSocketChannel();
	}

	@FunctionalInterface
	public interface Fault {

		/** Throws, or tells whether the select returns without waiting. */
		boolean strikes(Selector selector) throws IOException;

	}

}
