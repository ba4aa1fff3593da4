package io.eventloops.benchmark;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.channel.uring.IoUringServerSocketChannel;

/**
 * The loops that are compared. Each runs in a JVM of its own.
 */
enum Peer {

	/** The real bean on default settings, with its watchdog and meters. */
	EVENTLOOPS,

	NIO, EPOLL, IO_URING,

	/** Netty's NIO loop with {@code setIoRatio(50)}. */
	NIO_RATIO_50,

	/** Our loops with no watchdog and no meters, to show what those cost. */
	UNWATCHED,

	/** Named groups of ours on the native transports. */
	ON_EPOLL, ON_IO_URING;

	Loops open(int threads, String... properties) {
		return switch (this) {
			case EVENTLOOPS -> {
				Beans beans = new Beans(threads, properties);
				yield new Loops(beans.group(), NioServerSocketChannel.class, beans::close);
			}
			case UNWATCHED -> {
				ManagedEventLoopGroup group = new EventLoopGroupBuilder("unwatched").threads(threads).build();
				yield new Loops(group, NioServerSocketChannel.class, group::close);
			}
			case ON_EPOLL -> named(threads, "epoll", EpollServerSocketChannel.class);
			case ON_IO_URING -> named(threads, "io-uring", IoUringServerSocketChannel.class);
			case NIO_RATIO_50 -> {
				Loops loops = NIO.open(threads);
				((MultiThreadIoEventLoopGroup) loops.group()).setIoRatio(50);
				yield loops;
			}
			case NIO -> netty(threads, NioIoHandler::newFactory, NioServerSocketChannel.class);
			case EPOLL -> netty(threads, EpollIoHandler::newFactory, EpollServerSocketChannel.class);
			case IO_URING -> netty(threads, IoUringIoHandler::newFactory, IoUringServerSocketChannel.class);
		};
	}

	private static Loops named(int threads, String transport, Class<? extends ServerChannel> server) {
		Beans beans = new Beans(threads, "eventloops.groups.named.transport=" + transport);
		return new Loops(beans.get(GroupRegistry.class).group("named"), server, beans::close);
	}

	private static Loops netty(int threads, Supplier<IoHandlerFactory> handlers,
			Class<? extends ServerChannel> server) {
		IoEventLoopGroup group = new MultiThreadIoEventLoopGroup(threads, handlers.get());
		return new Loops(group, server, () -> group.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly());
	}

}
