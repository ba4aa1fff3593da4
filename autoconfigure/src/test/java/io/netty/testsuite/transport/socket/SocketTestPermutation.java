package io.netty.testsuite.transport.socket;

import java.util.List;
import java.util.function.Function;

import io.eventloops.loop.ManagedEventLoopGroup;
import io.netty.bootstrap.AbstractBootstrap;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.channel.uring.IoUringDatagramChannel;
import io.netty.channel.uring.IoUringServerSocketChannel;
import io.netty.channel.uring.IoUringSocketChannel;
import io.netty.testsuite.transport.TestsuitePermutation.BootstrapComboFactory;
import io.netty.testsuite.transport.TestsuitePermutation.BootstrapFactory;

/**
 * Netty's socket tests get their bootstraps from a class of this name, which knows only
 * its own NIO group. This one comes first on the class path, and gives them one of ours.
 */
public final class SocketTestPermutation {

	public static final SocketTestPermutation INSTANCE = new SocketTestPermutation();

	private volatile ManagedEventLoopGroup group;

	private SocketTestPermutation() {
	}

	public void use(ManagedEventLoopGroup group) {
		this.group = group;
	}

	public List<BootstrapFactory<ServerBootstrap>> serverSocket() {
		return List.of(() -> new ServerBootstrap().group(this.group)
			.channel(pick(NioServerSocketChannel.class, EpollServerSocketChannel.class,
					IoUringServerSocketChannel.class)));
	}

	public List<BootstrapFactory<Bootstrap>> clientSocket() {
		return List.of(() -> new Bootstrap().group(this.group)
			.channel(pick(NioSocketChannel.class, EpollSocketChannel.class, IoUringSocketChannel.class)));
	}

	public List<BootstrapFactory<Bootstrap>> datagramSocket() {
		return List.of(datagrams(null));
	}

	public List<BootstrapComboFactory<ServerBootstrap, Bootstrap>> socket() {
		return pair(serverSocket().get(0), clientSocket().get(0));
	}

	public List<BootstrapComboFactory<ServerBootstrap, Bootstrap>> socketWithFastOpen() {
		return socket();
	}

	public List<BootstrapComboFactory<Bootstrap, Bootstrap>> datagram(SocketProtocolFamily family) {
		return pair(datagrams(family), datagrams(family));
	}

	private BootstrapFactory<Bootstrap> datagrams(SocketProtocolFamily family) {
		Function<SocketProtocolFamily, Channel> open = pick(NioDatagramChannel::new, EpollDatagramChannel::new,
				IoUringDatagramChannel::new);
		return () -> new Bootstrap().group(this.group).channelFactory(() -> open.apply(family));
	}

	private <T> T pick(T nio, T epoll, T ioUring) {
		return switch (this.group.settings().transport()) {
			case NIO -> nio;
			case EPOLL -> epoll;
			case IO_URING -> ioUring;
			case KQUEUE -> throw new UnsupportedOperationException("The suite has not been tried on kqueue");
		};
	}

	private static <S extends AbstractBootstrap<?, ?>> List<BootstrapComboFactory<S, Bootstrap>> pair(
			BootstrapFactory<S> server, BootstrapFactory<Bootstrap> client) {
		return List.of(new BootstrapComboFactory<>() {
			@Override
			public S newServerInstance() {
				return server.newInstance();
			}

			@Override
			public Bootstrap newClientInstance() {
				return client.newInstance();
			}
		});
	}

}
