package io.eventloops.internal.transport;

import io.eventloops.internal.selector.SelectorOptions;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.util.concurrent.ThreadAwareExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Netty's epoll handler.
 */
public final class EpollSupport implements TransportSupport {

	@Override
	public @Nullable Throwable unavailabilityCause() {
		return Epoll.unavailabilityCause();
	}

	@Override
	public IoHandler open(ThreadAwareExecutor loop, SelectorOptions options) {
		return EpollIoHandler.newFactory().newHandler(loop);
	}

	@Override
	public Class<? extends IoHandler> handlerType() {
		return EpollIoHandler.class;
	}

	@Override
	public Class<? extends IoHandle> handleType() {
		return EpollIoHandle.class;
	}

	@Override
	public TrackedHandle track(IoHandle handle, HandleListener listener) {
		return new TrackedEpollHandle(handle, listener);
	}

}
