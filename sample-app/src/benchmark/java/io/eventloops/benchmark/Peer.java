package io.eventloops.benchmark;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

import io.eventloops.autoconfigure.internal.EventLoopGroups;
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

	/** Our loops with no watchdog and no meters, to show what those cost. */
	UNWATCHED,

	/** The bean with {@code idle-spin: 0}, to show what the spin costs. */
	NO_SPIN,

	/** A named group of ours with {@code transport: io-uring}. */
	ON_IO_URING;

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
			case NO_SPIN -> EVENTLOOPS.open(threads, "eventloops.idle-spin=0");
			case ON_IO_URING -> {
				Beans beans = new Beans(threads, "eventloops.groups.ring.transport=io-uring");
				yield new Loops(beans.get(EventLoopGroups.class).group("ring"), IoUringServerSocketChannel.class,
						beans::close);
			}
			case NIO -> netty(threads, NioIoHandler::newFactory, NioServerSocketChannel.class);
			case EPOLL -> netty(threads, EpollIoHandler::newFactory, EpollServerSocketChannel.class);
			case IO_URING -> netty(threads, IoUringIoHandler::newFactory, IoUringServerSocketChannel.class);
		};
	}

	private static Loops netty(int threads, Supplier<IoHandlerFactory> handlers,
			Class<? extends ServerChannel> server) {
		IoEventLoopGroup group = new MultiThreadIoEventLoopGroup(threads, handlers.get());
		return new Loops(group, server, () -> group.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly());
	}

}
