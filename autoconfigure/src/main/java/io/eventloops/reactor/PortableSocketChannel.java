package io.eventloops.reactor;

import java.nio.channels.SocketChannel;
import java.util.Map;

import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.DefaultSocketChannelConfig;
import io.netty.channel.socket.SocketChannelConfig;
import io.netty.channel.socket.nio.NioSocketChannel;

/**
 * An NIO socket that also takes {@link NativeOptions}.
 */
final class PortableSocketChannel extends NioSocketChannel {

	/** Netty's own class is private, so this one stands in front of it. */
	private final SocketChannelConfig portable = new Config(super.config());

	PortableSocketChannel() {
	}

	PortableSocketChannel(Channel parent, SocketChannel accepted) {
		super(parent, accepted);
	}

	@Override
	public SocketChannelConfig config() {
		return this.portable;
	}

	private final class Config extends DefaultSocketChannelConfig {

		private final SocketChannelConfig nio;

		Config(SocketChannelConfig nio) {
			super(PortableSocketChannel.this, javaChannel().socket());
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
		public Map<ChannelOption<?>, Object> getOptions() {
			return getOptions(null, this.nio.getOptions().keySet().toArray(ChannelOption<?>[]::new));
		}

		/** The channel sizes its gathering writes by what Netty's config has seen. */
		@Override
		public SocketChannelConfig setSendBufferSize(int bytes) {
			this.nio.setSendBufferSize(bytes);
			return this;
		}

		@Override
		protected void autoReadCleared() {
			clearReadPending();
		}

	}

}
