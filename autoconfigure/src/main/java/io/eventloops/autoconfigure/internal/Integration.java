package io.eventloops.autoconfigure.internal;

import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.Transport;
import org.jspecify.annotations.Nullable;

/**
 * What a library on the class path needs of its group. Each integration's wiring declares
 * one such bean, which must not depend on the groups. Not for use by applications.
 */
public interface Integration {

	/**
	 * Tells which integration this is.
	 * @return its key
	 */
	IntegrationKind kind();

	/**
	 * Tells why the library is left alone. If there is a reason when the groups are
	 * built, it gets none. The endpoint asks again each time.
	 * @return the reason, or {@code null} if it runs on its group
	 */
	@Nullable String skipReason();

	/**
	 * Names the transport for its group, where the user leaves that open.
	 * @return the transport, or {@code null} for any
	 */
	default @Nullable Transport preferredTransport() {
		return null;
	}

	/**
	 * Tells how many loops the library keeps for accepting connections alone.
	 * @return the size of its acceptor group, or 0 for no such group
	 */
	default int acceptorThreads() {
		return 0;
	}

	/**
	 * Prepares its group, before the user's settings are applied.
	 * @param builder the group's builder
	 */
	default void prepare(EventLoopGroupBuilder builder) {
	}

}
