package io.eventloops.internal.transport;

import io.eventloops.internal.selector.SelectorOptions;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.util.concurrent.ThreadAwareExecutor;
import org.jspecify.annotations.Nullable;

/**
 * What differs between transports. Each has a class of its own, so that the optional
 * classes of one are loaded only when it is asked for.
 */
public interface TransportSupport {

	@Nullable Throwable unavailabilityCause();

	IoHandler open(ThreadAwareExecutor loop, SelectorOptions options);

	/** The handler class by which libraries recognize the transport. */
	Class<? extends IoHandler> handlerType();

	Class<? extends IoHandle> handleType();

	TrackedHandle track(IoHandle handle, HandleListener listener);

}
