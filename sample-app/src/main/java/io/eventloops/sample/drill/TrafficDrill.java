package io.eventloops.sample.drill;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

import io.eventloops.sample.pubsub.PubSubServer;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.ImmediateEventExecutor;

import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;

/**
 * Sends messages through the server over real connections. The clients have a group of
 * their own, so that the server's loops show only the server's work.
 */
@Component("traffic")
final class TrafficDrill implements Drill {

	private static final Duration LENGTH = Duration.ofSeconds(15);

	private static final int CLIENTS = 16;

	private static final Duration TICK = Duration.ofMillis(10);

	private static final String LINES_PER_TICK = "PUB demo hello from the live view\n".repeat(2);

	private final EventLoopGroup group;

	private final PubSubServer server;

	TrafficDrill(@Qualifier("clients") EventLoopGroup group, PubSubServer server) {
		this.group = group;
		this.server = server;
	}

	@Override
	public String run() throws InterruptedException {
		ChannelGroup clients = new DefaultChannelGroup(ImmediateEventExecutor.INSTANCE);
		Bootstrap bootstrap = new Bootstrap().group(this.group).channel(NioSocketChannel.class);
		try {
			for (int i = 0; i < CLIENTS; i++) {
				clients.add(bootstrap.handler(new Client()).connect(this.server.address()).sync().channel());
			}
			Thread.sleep(LENGTH);
			return clients.size() + " clients published for " + LENGTH.toSeconds() + " s.";
		}
		finally {
			clients.close();
		}
	}

	private static final class Client extends SimpleChannelInboundHandler<ByteBuf> {

		@Override
		public void channelActive(ChannelHandlerContext context) {
			Channel channel = context.channel();
			send(channel, "SUB demo\n");
			Future<?> ticks = channel.eventLoop()
				.scheduleWithFixedDelay(() -> send(channel, LINES_PER_TICK), 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
			channel.closeFuture().addListener((closed) -> ticks.cancel(false));
		}

		private static void send(Channel channel, String lines) {
			if (channel.isWritable()) {
				channel.writeAndFlush(Unpooled.copiedBuffer(lines, StandardCharsets.US_ASCII));
			}
		}

		@Override
		protected void channelRead0(ChannelHandlerContext context, ByteBuf received) {
			// Reading is all that is asked of a subscriber.
		}

	}

}
