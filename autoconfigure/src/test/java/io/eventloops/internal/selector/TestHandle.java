package io.eventloops.internal.selector;

import java.io.IOException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectableChannel;
import java.util.function.IntConsumer;

import io.netty.channel.IoEvent;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoEvent;
import io.netty.channel.nio.NioIoHandle;

/**
 * A handle that passes the operations of each event on.
 */
record TestHandle(SelectableChannel selectableChannel, IntConsumer onEvent) implements NioIoHandle {

	/** A handle that is always ready for writing, on a socket that is never bound. */
	static TestHandle writable(IntConsumer onEvent) throws IOException {
		return new TestHandle(DatagramChannel.open().configureBlocking(false), onEvent);
	}

	@Override
	public void handle(IoRegistration registration, IoEvent event) {
		this.onEvent.accept(((NioIoEvent) event).ops().value());
	}

	@Override
	public void close() throws IOException {
		this.selectableChannel.close();
	}

}
