package io.eventloops.loop;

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
abstract class TrackedHandle implements IoHandle, IoRegistration {

	private final IoHandle delegate;

	private final IoDriver driver;

	private @Nullable IoRegistration registration;

	/** The ticket of the last task that an event of this handle queued on the loop. */
	private long lastTicket;

	TrackedHandle(IoHandle delegate, IoDriver driver) {
		this.delegate = delegate;
		this.driver = driver;
	}

	final IoHandle delegate() {
		return this.delegate;
	}

	final void registeredAs(IoRegistration registration) {
		this.registration = registration;
	}

	final boolean isAbandoned() {
		// A channel is never abandoned: it always deregisters, or a shutdown closes it.
		return !(this.delegate instanceof Channel.Unsafe) && this.registration != null && !this.registration.isValid();
	}

	final @Nullable Channel channel() {
		// The one public way from a channel's handle back to the channel.
		return (this.delegate instanceof Channel.Unsafe unsafe) ? unsafe.voidPromise().channel() : null;
	}

	@Override
	public final void handle(IoRegistration registration, IoEvent event) {
		this.lastTicket = this.driver.dispatch(this.delegate, registration, event, this.lastTicket);
	}

	@Override
	public final void registered() {
		this.delegate.registered();
	}

	@Override
	public final void unregistered() {
		this.driver.forget(this);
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
	public final long submit(IoOps ops) {
		return registration().submit(ops);
	}

	@Override
	public final boolean isValid() {
		return registration().isValid();
	}

	@Override
	public final boolean cancel() {
		// The epoll handler skips unregistered() when the descriptor is already reused.
		this.driver.forget(this);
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
