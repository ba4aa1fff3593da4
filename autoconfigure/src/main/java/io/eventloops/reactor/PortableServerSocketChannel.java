package io.eventloops.reactor;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.SocketChannel;
import java.util.List;

import io.netty.channel.ChannelException;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.DefaultServerSocketChannelConfig;
import io.netty.channel.socket.ServerSocketChannelConfig;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;

/**
 * An NIO server socket that also takes {@link NativeOptions}, as do those it accepts.
 */
final class PortableServerSocketChannel extends NioServerSocketChannel {

	private static final InternalLogger logger = InternalLoggerFactory.getInstance(PortableServerSocketChannel.class);

	private final ServerSocketChannelConfig portable = new Config(super.config());

	@Override
	public ServerSocketChannelConfig config() {
		return this.portable;
	}

	@Override
	protected void doBind(SocketAddress address) throws IOException {
		javaChannel().bind(address, this.portable.getBacklog());
	}

	@Override
	protected int doReadMessages(List<Object> accepted) throws IOException {
		SocketChannel socket = javaChannel().accept();
		if (socket == null) {
			return 0;
		}
		try {
			accepted.add(new PortableSocketChannel(this, socket));
			return 1;
		}
		catch (ChannelException ex) {
			// Thrown on, one broken connection would pause or close the server.
			logger.warn("Dropped a connection that failed as it was accepted", ex);
			socket.close();
			return 0;
		}
	}

	private final class Config extends DefaultServerSocketChannelConfig {

		private final ServerSocketChannelConfig nio;

		Config(ServerSocketChannelConfig nio) {
			super(PortableServerSocketChannel.this, javaChannel().socket());
			this.nio = nio;
		}

		@Override
		public <T> boolean setOption(ChannelOption<T> option, T value) {
			ChannelOption<T> jdk = NativeOptions.forJdk(option, javaChannel());
			return (jdk != null) ? this.nio.setOption(jdk, value) : super.setOption(option, value);
		}

		@Override
		public <T> T getOption(ChannelOption<T> option) {
			ChannelOption<T> jdk = NativeOptions.forJdk(option, javaChannel());
			return (jdk != null) ? this.nio.getOption(jdk) : super.getOption(option);
		}

		@Override
		protected void autoReadCleared() {
			clearReadPending();
		}

	}

}
