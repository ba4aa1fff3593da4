package io.eventloops.internal.selector;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.stream.IntStream;

import io.netty.channel.IoOps;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoEvent;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.nio.NioIoOps;
import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;
import org.jspecify.annotations.Nullable;

/**
 * One handle's tie to a selector. It is the attachment of its key and outlives that key
 * when the selector is rebuilt.
 */
final class KeyRegistration implements IoRegistration {

	private static final InternalLogger logger = InternalLoggerFactory.getInstance(KeyRegistration.class);

	private static final AtomicIntegerFieldUpdater<KeyRegistration> CANCELLED = AtomicIntegerFieldUpdater
		.newUpdater(KeyRegistration.class, "cancelled");

	/** An event for every combination of ready operations, so that none is allocated. */
	private static final Event[] EVENTS = IntStream.range(0, SelectionKey.OP_ACCEPT << 1)
		.mapToObj((ops) -> new Event(NioIoOps.valueOf(ops)))
		.toArray(Event[]::new);

	private final NioIoHandle handle;

	private volatile SelectionKey key;

	private volatile int cancelled;

	/** Operations reported and not yet dispatched. Only the loop's thread uses it. */
	private int pendingOps;

	KeyRegistration(NioIoHandle handle, Selector selector) throws IOException {
		this.handle = handle;
		this.key = handle.selectableChannel().register(selector, 0, this);
	}

	static KeyRegistration of(SelectionKey key) {
		return (KeyRegistration) key.attachment();
	}

	boolean isPending() {
		return this.pendingOps != 0;
	}

	/**
	 * Adds what the selector has just reported to what is pending.
	 * @return whether nothing was pending before
	 */
	boolean merge(SelectionKey reported) {
		int before = this.pendingOps;
		try {
			this.pendingOps = before | reported.readyOps();
		}
		catch (CancelledKeyException ex) {
			// Closed by another thread just now. Any operation gets it to dispatch().
			this.pendingOps = SelectionKey.OP_READ;
		}
		return before == 0;
	}

	void clearPending() {
		this.pendingOps = 0;
	}

	void dispatch() {
		int ops = this.pendingOps;
		this.pendingOps = 0;
		SelectionKey current = this.key;
		try {
			// An earlier handler may have withdrawn the interest since the select.
			ops = (ops | current.readyOps()) & current.interestOps();
		}
		catch (CancelledKeyException ex) {
			closeUnlessCancelled();
			return;
		}
		if (ops != 0) {
			this.handle.handle(this, EVENTS[ops]);
		}
	}

	/** Returns the error if the handle was alive and had to be closed. */
	@Nullable Throwable moveTo(Selector selector) {
		// Its place in the old array is gone. The new selector reports the events again.
		this.pendingOps = 0;
		try {
			this.key = this.handle.selectableChannel().register(selector, this.key.interestOps(), this);
			return null;
		}
		catch (IOException | RuntimeException | OutOfMemoryError ex) {
			boolean alive = isValid();
			closeUnlessCancelled();
			return alive ? ex : null;
		}
	}

	/**
	 * Closes the handle, unless it has left this loop: then it may be alive on another.
	 */
	void closeUnlessCancelled() {
		if (this.cancelled != 0) {
			return;
		}
		try {
			this.handle.close();
		}
		catch (Exception | OutOfMemoryError ex) {
			logger.debug("Could not close {}", this.handle, ex);
		}
		cancel();
	}

	@Override
	@SuppressWarnings({ "unchecked", "TypeParameterUnusedInFormals" })
	public <T> T attachment() {
		return (T) this.key;
	}

	@Override
	public long submit(IoOps ops) {
		if (!(ops instanceof NioIoOps nioOps)) {
			throw new IllegalArgumentException("An NIO loop takes NioIoOps, not " + ops);
		}
		if (!isValid()) {
			return -1;
		}
		this.key.interestOps(nioOps.value());
		return nioOps.value();
	}

	@Override
	public boolean isValid() {
		return this.cancelled == 0 && this.key.isValid();
	}

	@Override
	public boolean cancel() {
		if (!CANCELLED.compareAndSet(this, 0, 1)) {
			return false;
		}
		this.key.cancel();
		this.handle.unregistered();
		return true;
	}

	private record Event(NioIoOps ops) implements NioIoEvent {
	}

}
