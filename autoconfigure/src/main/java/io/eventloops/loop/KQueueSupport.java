package io.eventloops.loop;

import io.eventloops.selector.SelectorOptions;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.kqueue.KQueue;
import io.netty.channel.kqueue.KQueueIoHandle;
import io.netty.channel.kqueue.KQueueIoHandler;
import io.netty.util.concurrent.ThreadAwareExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Netty's kqueue handler, which reports some events once.
 */
final class KQueueSupport implements TransportSupport {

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
	public boolean repeatsEvents() {
		return false;
	}

	@Override
	public TrackedHandle track(IoHandle handle, IoDriver driver) {
		return new Tracked(handle, driver);
	}

	private static final class Tracked extends TrackedHandle implements KQueueIoHandle {

		Tracked(IoHandle handle, IoDriver driver) {
			super(handle, driver);
		}

		@Override
		public int ident() {
			return ((KQueueIoHandle) delegate()).ident();
		}

	}

}
