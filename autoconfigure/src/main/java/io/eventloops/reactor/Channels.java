package io.eventloops.reactor;

import java.util.function.BiFunction;
import java.util.function.Supplier;

import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.netty.channel.socket.nio.NioServerDomainSocketChannel;
import io.netty.channel.unix.DomainSocketChannel;
import io.netty.channel.unix.ServerDomainSocketChannel;

/**
 * Opens Reactor Netty's channels. Left alone it would use epoll where it can, so on NIO
 * loops it gets channels that understand the options and addresses written for epoll.
 */
final class Channels {

	private Channels() {
	}

	/**
	 * Reactor names a domain socket by its native type, but uses what it gets as a plain
	 * channel. Hence the cast that cannot be checked.
	 */
	@SuppressWarnings("unchecked")
	static <C extends Channel> C open(Class<C> type, EventLoopGroup group,
			BiFunction<Class<C>, EventLoopGroup, C> reactorsChoice) {
		Object loops = (group instanceof Supplier<?> colocated) ? colocated.get() : group;
		if (loops instanceof IoEventLoopGroup io && io.isCompatible(NioIoHandle.class)) {
			if (type == SocketChannel.class) {
				return (C) new PortableSocketChannel();
			}
			if (type == ServerSocketChannel.class) {
				return (C) new PortableServerSocketChannel();
			}
			if (type == DomainSocketChannel.class) {
				return (C) DomainAddresses.acceptedBy(new NioDomainSocketChannel());
			}
			if (type == ServerDomainSocketChannel.class) {
				return (C) DomainAddresses.acceptedBy(new NioServerDomainSocketChannel());
			}
		}
		return reactorsChoice.apply(type, group);
	}

}
