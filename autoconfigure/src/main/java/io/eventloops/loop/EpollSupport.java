package io.eventloops.loop;

import io.eventloops.selector.SelectorOptions;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.unix.FileDescriptor;
import io.netty.util.concurrent.ThreadAwareExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Netty's epoll handler, whose channels are level-triggered.
 */
final class EpollSupport implements TransportSupport {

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
	public boolean repeatsEvents() {
		return true;
	}

	@Override
	public TrackedHandle track(IoHandle handle, IoDriver driver) {
		return new Tracked(handle, driver);
	}

	private static final class Tracked extends TrackedHandle implements EpollIoHandle {

		Tracked(IoHandle handle, IoDriver driver) {
			super(handle, driver);
		}

		@Override
		public FileDescriptor fd() {
			return ((EpollIoHandle) delegate()).fd();
		}

	}

}
