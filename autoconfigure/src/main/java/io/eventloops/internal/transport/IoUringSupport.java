package io.eventloops.internal.transport;

import io.eventloops.internal.selector.SelectorOptions;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.uring.IoUring;
import io.netty.channel.uring.IoUringIoHandle;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.util.concurrent.ThreadAwareExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Netty's io_uring handler.
 */
public final class IoUringSupport implements TransportSupport {

	@Override
	public @Nullable Throwable unavailabilityCause() {
		return IoUring.unavailabilityCause();
	}

	@Override
	public IoHandler open(ThreadAwareExecutor loop, SelectorOptions options) {
		return IoUringIoHandler.newFactory().newHandler(loop);
	}

	@Override
	public Class<? extends IoHandler> handlerType() {
		return IoUringIoHandler.class;
	}

	@Override
	public Class<? extends IoHandle> handleType() {
		return IoUringIoHandle.class;
	}

	@Override
	public TrackedHandle track(IoHandle handle, HandleListener listener) {
		return new Tracked(handle, listener);
	}

	private static final class Tracked extends TrackedHandle implements IoUringIoHandle {

		Tracked(IoHandle handle, HandleListener listener) {
			super(handle, listener);
		}

	}

}
