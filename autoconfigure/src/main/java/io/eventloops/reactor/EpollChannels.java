package io.eventloops.reactor;

import java.util.Map;
import java.util.function.Supplier;

import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollDomainDatagramChannel;
import io.netty.channel.epoll.EpollDomainSocketChannel;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollServerDomainSocketChannel;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.unix.DomainDatagramChannel;
import io.netty.channel.unix.DomainSocketChannel;
import io.netty.channel.unix.ServerDomainSocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * Opens the channels for a group on epoll. Where io_uring is available too, Reactor Netty
 * 1.3.0 takes such a group for NIO.
 */
final class EpollChannels {

	private static final Map<Class<?>, Supplier<Channel>> BY_TYPE = Map.of(SocketChannel.class, EpollSocketChannel::new,
			ServerSocketChannel.class, EpollServerSocketChannel::new, DatagramChannel.class, EpollDatagramChannel::new,
			DomainSocketChannel.class, EpollDomainSocketChannel::new, ServerDomainSocketChannel.class,
			EpollServerDomainSocketChannel::new, DomainDatagramChannel.class, EpollDomainDatagramChannel::new);

	private EpollChannels() {
	}

	/** Returns {@code null} for another transport, and for an unknown type. */
	static <C extends Channel> @Nullable C open(Class<C> type, EventLoopGroup group) {
		Object loops = (group instanceof Supplier<?> colocated) ? colocated.get() : group;
		boolean epoll = loops instanceof IoEventLoopGroup io && io.isCompatible(EpollIoHandle.class);
		Supplier<Channel> constructor = BY_TYPE.get(type);
		return (epoll && constructor != null) ? type.cast(constructor.get()) : null;
	}

}
