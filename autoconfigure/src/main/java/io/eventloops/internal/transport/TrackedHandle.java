package io.eventloops.internal.transport;

import java.util.Objects;

import io.netty.channel.Channel;
import io.netty.channel.IoEvent;
import io.netty.channel.IoHandle;
import io.netty.channel.IoOps;
import io.netty.channel.IoRegistration;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a channel and a transport's handler, in both directions, so that the
 * loop sees every event and every departure whatever the transport.
 */
public abstract class TrackedHandle implements IoHandle, IoRegistration {

	private final IoHandle delegate;

	private final HandleListener listener;

	private final @Nullable Channel channel;

	private @Nullable IoRegistration registration;

	/** Plain: other threads read it only for display. */
	private long events;

	/** For the watchdog's thread only. */
	private long eventsReported;

	/** For load shedding: when the batch of the last request began. */
	private long lastBatch;

	TrackedHandle(IoHandle delegate, HandleListener listener) {
		this.delegate = delegate;
		this.listener = listener;
		// The one public way from a channel's handle back to the channel. Only the loop
		// may ask.
		this.channel = (delegate instanceof Channel.Unsafe unsafe) ? unsafe.voidPromise().channel() : null;
	}

	public final IoHandle delegate() {
		return this.delegate;
	}

	final HandleListener listener() {
		return this.listener;
	}

	public final void registeredAs(IoRegistration registration) {
		this.registration = registration;
	}

	public final boolean isAbandoned() {
		// A channel is never abandoned: it always deregisters, or a shutdown closes it.
		return this.channel == null && this.registration != null && !this.registration.isValid();
	}

	public final boolean isOpen() {
		return (this.channel != null) ? this.channel.isOpen() : !isAbandoned();
	}

	public final long lastBatch() {
		return this.lastBatch;
	}

	public final void lastBatch(long startedAt) {
		this.lastBatch = startedAt;
	}

	public final long takeNewEvents() {
		long before = this.eventsReported;
		this.eventsReported = this.events;
		return this.eventsReported - before;
	}

	public final @Nullable Channel channel() {
		return this.channel;
	}

	@Override
	public final void handle(IoRegistration registration, IoEvent event) {
		this.events++;
		this.listener.dispatch(this, registration, event);
	}

	@Override
	public final void registered() {
		this.delegate.registered();
	}

	@Override
	public final void unregistered() {
		this.listener.removed(this);
		this.delegate.unregistered();
	}

	@Override
	public final void close() throws Exception {
		this.delegate.close();
	}

	@Override
	@SuppressWarnings("TypeParameterUnusedInFormals")
	public final <T> T attachment() {
		return registration().attachment();
	}

	@Override
	public long submit(IoOps ops) {
		return registration().submit(ops);
	}

	/** Makes the change for which {@link HandleListener#postpone} was called. */
	public void submitPostponed() {
	}

	@Override
	public final boolean isValid() {
		return registration().isValid();
	}

	@Override
	public final boolean cancel() {
		// The epoll handler skips unregistered() when the descriptor is already reused.
		this.listener.removed(this);
		return registration().cancel();
	}

	@Override
	public final String toString() {
		return this.delegate.toString();
	}

	private IoRegistration registration() {
		return Objects.requireNonNull(this.registration);
	}

}
