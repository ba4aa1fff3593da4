package io.eventloops.internal.transport;

import io.netty.channel.IoEvent;
import io.netty.channel.IoRegistration;

/**
 * Gets the events of {@link TrackedHandle}s, and learns when one leaves.
 */
public interface HandleListener {

	/**
	 * Passes an event on to the handle's delegate.
	 * @param handle whose event it is
	 * @param registration the transport's registration
	 * @param event the event
	 */
	void dispatch(TrackedHandle handle, IoRegistration registration, IoEvent event);

	/**
	 * Has {@link TrackedHandle#submitPostponed()} called before the next look at the
	 * sockets.
	 * @param handle the handle
	 * @return {@code false} if it will not be, since this is not the loop's thread
	 */
	boolean postpone(TrackedHandle handle);

	/**
	 * Notes that a handle is no longer registered. It may be called more than once.
	 * @param handle the handle
	 */
	void removed(TrackedHandle handle);

}
