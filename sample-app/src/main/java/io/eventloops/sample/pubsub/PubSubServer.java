package io.eventloops.sample.pubsub;

import java.net.InetSocketAddress;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.channel.uring.IoUringServerSocketChannel;
import io.netty.handler.codec.LineBasedFrameDecoder;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.ImmediateEventExecutor;
import io.netty.util.concurrent.Promise;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/**
 * The publish/subscribe server. It runs on the injected group and leaves closing that
 * group to the starter.
 */
@Component
public final class PubSubServer implements SmartLifecycle {

	private static final Log logger = LogFactory.getLog(PubSubServer.class);

	/** A publisher can overfill an outbox by what it had read before it was paused. */
	private static final int MAX_READ = 8192;

	private final IoEventLoopGroup group;

	private final PubSubProperties properties;

	private final ChannelGroup connections = new DefaultChannelGroup(ImmediateEventExecutor.INSTANCE);

	private volatile Topics topics = new Topics();

	private volatile @Nullable Channel listener;

	// Netty 4.2 deprecates the type; EventLoopGroup would inject the same bean.
	@SuppressWarnings("deprecation")
	PubSubServer(io.netty.channel.nio.NioEventLoopGroup group, BeanFactory beans, PubSubProperties properties) {
		this.group = (properties.group() != null) ? beans.getBean(properties.group(), IoEventLoopGroup.class) : group;
		this.properties = properties;
	}

	@Override
	public void start() {
		this.topics = new Topics();
		InetSocketAddress address = new InetSocketAddress(this.properties.address(), this.properties.port());
		ChannelFuture bound = new ServerBootstrap().group(this.group)
			.channel(channelType())
			.childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
			.childOption(ChannelOption.RECVBUF_ALLOCATOR, new AdaptiveRecvByteBufAllocator(64, 512, MAX_READ))
			.childHandler(new Pipeline())
			.bind(address)
			.awaitUninterruptibly();
		if (!bound.isSuccess()) {
			throw new IllegalStateException("Cannot listen on " + NetUtil.toSocketAddressString(address)
					+ "; see pubsub.address and pubsub.port", bound.cause());
		}
		this.listener = bound.channel();
		logger.info("Publish/subscribe server listening on " + NetUtil.toSocketAddressString(address()));
	}

	private Class<? extends ServerChannel> channelType() {
		if (this.group.isIoType(EpollIoHandler.class)) {
			return EpollServerSocketChannel.class;
		}
		return this.group.isIoType(IoUringIoHandler.class) ? IoUringServerSocketChannel.class
				: NioServerSocketChannel.class;
	}

	/**
	 * Stops taking commands, delivers every message that was acknowledged, and says
	 * goodbye to each client.
	 */
	@Override
	public void stop() {
		Channel listening = this.listener;
		if (listening == null) {
			return;
		}
		listening.close().awaitUninterruptibly();
		this.topics.close();
		// After this no loop is in the middle of a command, so each goodbye is queued
		// behind the last message.
		this.group.forEach(this::awaitTurnOf);
		this.connections.forEach((connection) -> connection.pipeline().fireUserEventTriggered(Commands.STOP));
		this.connections.newCloseFuture().awaitUninterruptibly(this.properties.slowTimeout().toMillis() * 2);
		this.listener = null;
	}

	/** By a listener, as a loop that is at its limit could refuse a task of ours. */
	private void awaitTurnOf(EventExecutor loop) {
		Promise<Boolean> turn = ImmediateEventExecutor.INSTANCE.newPromise();
		loop.newSucceededFuture(true).addListener((done) -> turn.setSuccess(true));
		turn.awaitUninterruptibly(this.properties.slowTimeout().toMillis());
	}

	@Override
	public boolean isRunning() {
		return this.listener != null;
	}

	/**
	 * Returns the loops that the server runs on.
	 * @return the group
	 */
	public EventLoopGroup group() {
		return this.group;
	}

	/**
	 * Tells where the server listens.
	 * @return the address, with the real port
	 * @throws IllegalStateException if it is not running
	 */
	public InetSocketAddress address() {
		Channel listening = this.listener;
		Assert.state(listening != null, "The publish/subscribe server is not running");
		return (InetSocketAddress) listening.localAddress();
	}

	private final class Pipeline extends ChannelInitializer<SocketChannel> {

		@Override
		protected void initChannel(SocketChannel channel) {
			PubSubProperties limits = PubSubServer.this.properties;
			Outbox outbox = new Outbox(channel, limits.slowTimeout());
			// One byte more, for a CR whose LF has not arrived yet.
			LineBasedFrameDecoder lines = new LineBasedFrameDecoder(limits.maxLineLength() + 1);
			channel.pipeline()
				.addLast(new FlushConsolidationHandler(256, true), outbox, lines,
						new Commands(channel, outbox, PubSubServer.this.topics, limits));
			PubSubServer.this.connections.add(channel);
		}

	}

}
