package io.eventloops.loop;

import java.util.stream.Stream;

import io.eventloops.testing.EchoServer;
import io.netty.channel.ChannelHandler;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.kqueue.KQueueIoHandler;
import io.netty.channel.kqueue.KQueueServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.channel.uring.IoUringServerSocketChannel;

/**
 * The transports that work on this machine, and servers on them.
 */
final class TestTransports {

	/** The argument for {@code @MethodSource}. */
	static final String AVAILABLE = "io.eventloops.loop.TestTransports#available";

	private TestTransports() {
	}

	static Stream<Transport> available() {
		return Stream.of(Transport.values()).filter(Transport::isAvailable);
	}

	static EchoServer server(ManagedEventLoopGroup group, ChannelHandler childHandler) {
		return new EchoServer(group, serverType(group.settings().transport()), childHandler);
	}

	static Class<? extends ServerChannel> serverType(Transport transport) {
		return switch (transport) {
			case NIO -> NioServerSocketChannel.class;
			case EPOLL -> EpollServerSocketChannel.class;
			case IO_URING -> IoUringServerSocketChannel.class;
			case KQUEUE -> KQueueServerSocketChannel.class;
		};
	}

	static IoHandlerFactory nettysHandler(Transport transport) {
		return switch (transport) {
			case NIO -> NioIoHandler.newFactory();
			case EPOLL -> EpollIoHandler.newFactory();
			case IO_URING -> IoUringIoHandler.newFactory();
			case KQUEUE -> KQueueIoHandler.newFactory();
		};
	}

}
