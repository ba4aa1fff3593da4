package io.eventloops.mongodb.internal;

import com.mongodb.connection.TransportSettings;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.Transport;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.kqueue.KQueueSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.channel.uring.IoUringSocketChannel;

/**
 * Describes a group to MongoDB's driver, which never shuts down one that it was given.
 */
public final class MongoTransport {

	private MongoTransport() {
	}

	public static TransportSettings on(ManagedEventLoopGroup group) {
		return TransportSettings.nettyBuilder()
			.eventLoopGroup(group)
			.socketChannelClass(channelType(group.settings().transport()))
			.build();
	}

	private static Class<? extends SocketChannel> channelType(Transport transport) {
		return switch (transport) {
			case NIO -> NioSocketChannel.class;
			case EPOLL -> EpollSocketChannel.class;
			case IO_URING -> IoUringSocketChannel.class;
			case KQUEUE -> KQueueSocketChannel.class;
		};
	}

}
