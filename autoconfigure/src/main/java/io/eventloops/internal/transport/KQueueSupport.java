package io.eventloops.internal.transport;

import io.eventloops.internal.selector.SelectorOptions;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.kqueue.KQueue;
import io.netty.channel.kqueue.KQueueIoHandle;
import io.netty.channel.kqueue.KQueueIoHandler;
import io.netty.util.concurrent.ThreadAwareExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Netty's kqueue handler.
 */
public final class KQueueSupport implements TransportSupport {

	@Override
	public @Nullable Throwable unavailabilityCause() {
		return KQueue.unavailabilityCause();
	}

	@Override
	public IoHandler open(ThreadAwareExecutor loop, SelectorOptions options) {
		return KQueueIoHandler.newFactory().newHandler(loop);
	}

	@Override
	public Class<? extends IoHandler> handlerType() {
		return KQueueIoHandler.class;
	}

	@Override
	public Class<? extends IoHandle> handleType() {
		return KQueueIoHandle.class;
	}

	@Override
	public TrackedHandle track(IoHandle handle, HandleListener listener) {
		return new Tracked(handle, listener);
	}

	private static final class Tracked extends TrackedHandle implements KQueueIoHandle {

		Tracked(IoHandle handle, HandleListener listener) {
			super(handle, listener);
		}

		@Override
		public int ident() {
			return ((KQueueIoHandle) delegate()).ident();
		}

	}

}
