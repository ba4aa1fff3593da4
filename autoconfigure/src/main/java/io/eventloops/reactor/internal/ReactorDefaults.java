package io.eventloops.reactor.internal;

import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.Transport;
import io.netty.channel.IoHandle;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.local.LocalIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.util.concurrent.FastThreadLocalThread;
import reactor.core.scheduler.NonBlocking;
import reactor.netty.resources.LoopResources;

/**
 * What Reactor Netty would give loops of its own.
 */
public final class ReactorDefaults {

	private ReactorDefaults() {
	}

	/**
	 * Gives a group Reactor's number of threads, on which Reactor refuses
	 * {@code block()}.
	 * @param builder the group's builder
	 */
	public static void applyTo(EventLoopGroupBuilder builder) {
		builder.threadFactory(NonBlockingThread::new).threads(LoopResources.DEFAULT_IO_WORKER_COUNT);
	}

	/**
	 * Asks Reactor Netty for its transport: which channel it opens on a group that takes
	 * any.
	 * @return its choice
	 */
	public static Transport transport() {
		if (!LoopResources.DEFAULT_NATIVE) {
			return Transport.NIO;
		}
		LoopResources loops = (useNative) -> new AnyTransportGroup();
		return switch (loops.onChannelClass(SocketChannel.class, loops.onServer(true)).getPackageName()) {
			case "io.netty.channel.epoll" -> Transport.EPOLL;
			case "io.netty.channel.uring" -> Transport.IO_URING;
			case "io.netty.channel.kqueue" -> Transport.KQUEUE;
			default -> Transport.NIO;
		};
	}

	/** Never starts its thread, and has no descriptor. */
	private static final class AnyTransportGroup extends MultiThreadIoEventLoopGroup {

		AnyTransportGroup() {
			super(1, Runnable::run, LocalIoHandler.newFactory());
		}

		@Override
		public boolean isCompatible(Class<? extends IoHandle> handleType) {
			return true;
		}

	}

	private static final class NonBlockingThread extends FastThreadLocalThread implements NonBlocking {

		NonBlockingThread(Runnable loop) {
			super(loop);
		}

	}

}
