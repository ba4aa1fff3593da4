package io.eventloops.grpc.internal;

import java.net.InetSocketAddress;
import java.net.SocketAddress;

import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.Transport;
import io.grpc.Attributes;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ServerChannel;
import org.jspecify.annotations.Nullable;

/**
 * Puts gRPC builders on one group. gRPC never shuts down a group that it was given, and
 * groups and a channel type that are set on a builder later replace these.
 * <p>
 * A builder must come as Spring gRPC makes it: with gRPC's defaults for TCP, or with
 * epoll groups and channels for a {@code unix:} address.
 */
public final class GrpcLoops {

	private final ManagedEventLoopGroup group;

	private final ManagedEventLoopGroup acceptor;

	private final TransportChannels tcp;

	private volatile boolean used;

	private volatile @Nullable String bypass;

	public GrpcLoops(ManagedEventLoopGroup group, ManagedEventLoopGroup acceptor) {
		this.acceptor = acceptor;
		this.group = group;
		this.tcp = TransportChannels.tcp(group.settings().transport());
	}

	/** Puts a server on the group. */
	public void configure(NettyServerBuilder builder) {
		boolean unix = hasGroups(() -> builder.channelFactory(this.tcp.server()).build().shutdownNow());
		ChannelFactory<ServerChannel> channels = channels(unix).server();
		builder.channelFactory(channels);
		if (accepts(unix)) {
			builder.channelFactory(noted(channels)).bossEventLoopGroup(this.acceptor).workerEventLoopGroup(this.group);
			// Stands only if the server binds without opening one of these channels.
			this.bypass = "a customizer gives the gRPC server its own event loop groups";
		}
	}

	/** Puts a client's channel on the group. */
	public void configure(NettyChannelBuilder builder) {
		boolean unix = hasGroups(() -> builder.channelFactory(this.tcp.client()).build().shutdownNow());
		ChannelFactory<Channel> channels = channels(unix).client();
		builder.channelFactory(channels);
		if (accepts(unix)) {
			builder.channelFactory(noted(channels), unix ? null : InetSocketAddress.class)
				.eventLoopGroup(this.group)
				.localSocketPicker(new ConnectWitness());
		}
	}

	/**
	 * Tells why nothing runs on the group although a server has started or a client has
	 * connected.
	 * @return the reason, or {@code null} if something does or nothing has tried yet
	 */
	public @Nullable String bypassReason() {
		return this.used ? null : this.bypass;
	}

	/**
	 * A builder does not show its address, and a channel's name can be mapped to any. But
	 * gRPC promises to refuse a channel type without groups, and only the builder of a
	 * {@code unix:} address has groups yet. Building opens no socket.
	 */
	private static boolean hasGroups(Runnable buildWithChannelTypeAlone) {
		try {
			buildWithChannelTypeAlone.run();
			return true;
		}
		catch (IllegalStateException ex) {
			return false;
		}
	}

	private TransportChannels channels(boolean unix) {
		return unix ? TransportChannels.epollDomainSockets() : this.tcp;
	}

	private boolean accepts(boolean unix) {
		if (unix && this.group.settings().transport() != Transport.EPOLL) {
			this.bypass = "a unix: address needs epoll, and group '" + this.group.settings().name() + "' uses "
					+ this.group.settings().transport();
			return false;
		}
		return true;
	}

	private <C extends Channel> ChannelFactory<C> noted(ChannelFactory<C> channels) {
		return () -> {
			this.used = true;
			return channels.newChannel();
		};
	}

	/** Is asked before each connect, whoever has opened the channel. */
	private final class ConnectWitness extends NettyChannelBuilder.LocalSocketPicker {

		@Override
		public @Nullable SocketAddress createSocketAddress(SocketAddress remote, Attributes attributes) {
			GrpcLoops.this.bypass = "a customizer gives the gRPC channels their own event loop group";
			return null;
		}

	}

}
