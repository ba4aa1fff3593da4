package io.eventloops.grpc.internal;

import io.eventloops.loop.Transport;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.EpollDomainSocketChannel;
import io.netty.channel.epoll.EpollServerDomainSocketChannel;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.kqueue.KQueueServerSocketChannel;
import io.netty.channel.kqueue.KQueueSocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.channel.uring.IoUringServerSocketChannel;
import io.netty.channel.uring.IoUringSocketChannel;

/**
 * The two kinds of channel of one transport. Constructor references are linked when they
 * are reached, so the classes of the other transports may be missing.
 *
 * @param server opens listening channels
 * @param client opens connecting channels
 */
record TransportChannels(ChannelFactory<ServerChannel> server, ChannelFactory<Channel> client) {

	static TransportChannels tcp(Transport transport) {
		return switch (transport) {
			case NIO -> new TransportChannels(NioServerSocketChannel::new, NioSocketChannel::new);
			case EPOLL -> new TransportChannels(EpollServerSocketChannel::new, EpollSocketChannel::new);
			case IO_URING -> new TransportChannels(IoUringServerSocketChannel::new, IoUringSocketChannel::new);
			case KQUEUE -> new TransportChannels(KQueueServerSocketChannel::new, KQueueSocketChannel::new);
		};
	}

	static TransportChannels epollDomainSockets() {
		return new TransportChannels(EpollServerDomainSocketChannel::new, EpollDomainSocketChannel::new);
	}

}
