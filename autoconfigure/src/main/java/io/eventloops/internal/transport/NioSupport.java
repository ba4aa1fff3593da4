package io.eventloops.internal.transport;

import java.nio.channels.SelectableChannel;

import io.eventloops.internal.selector.SelectorIoHandler;
import io.eventloops.internal.selector.SelectorOptions;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.ThreadAwareExecutor;
import org.jspecify.annotations.Nullable;

/**
 * NIO channels, on our own handler.
 */
public final class NioSupport implements TransportSupport {

	@Override
	public @Nullable Throwable unavailabilityCause() {
		return null;
	}

	@Override
	public IoHandler open(ThreadAwareExecutor loop, SelectorOptions options) {
		return new SelectorIoHandler(options);
	}

	@Override
	public Class<? extends IoHandler> handlerType() {
		return NioIoHandler.class;
	}

	@Override
	public Class<? extends IoHandle> handleType() {
		return NioIoHandle.class;
	}

	@Override
	public TrackedHandle track(IoHandle handle, HandleListener listener) {
		return new Tracked(handle, listener);
	}

	private static final class Tracked extends TrackedHandle implements NioIoHandle {

		Tracked(IoHandle handle, HandleListener listener) {
			super(handle, listener);
		}

		@Override
		public SelectableChannel selectableChannel() {
			return ((NioIoHandle) delegate()).selectableChannel();
		}

	}

}
