package io.eventloops.sample.soak;

import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.LineBasedFrameDecoder;
import io.netty.handler.codec.string.StringDecoder;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The subscribers that stay for the whole soak, each on one topic. They run on Netty's
 * own loops, so that the code under test does not check itself.
 */
final class Audience implements AutoCloseable {

	/** Well below the backlog that a listening socket gets on any system. */
	private static final int CONNECTING_AT_ONCE = 100;

	private final EventLoopGroup group = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());

	private final List<Listener> listeners = new ArrayList<>();

	private final Semaphore connecting = new Semaphore(CONNECTING_AT_ONCE);

	private final LongAdder received = new LongAdder();

	private final Faults faults;

	private volatile boolean leaving;

	Audience(Faults faults) {
		this.faults = faults;
	}

	void connect(int port, int connections, int topics) throws InterruptedException {
		Bootstrap bootstrap = new Bootstrap().group(this.group).channel(NioSocketChannel.class);
		for (int i = 0; i < connections; i++) {
			awaitSubscriptions(1);
			Listener listener = new Listener(i % topics);
			this.listeners.add(listener);
			bootstrap.handler(new ChannelInitializer<>() {
				@Override
				protected void initChannel(Channel channel) {
					channel.pipeline().addLast(new LineBasedFrameDecoder(8192), new StringDecoder(), listener);
				}
			}).connect(InetAddress.getLoopbackAddress(), port).sync();
		}
		awaitSubscriptions(CONNECTING_AT_ONCE);
	}

	private void awaitSubscriptions(int count) throws InterruptedException {
		assertThat(this.connecting.tryAcquire(count, 1, TimeUnit.MINUTES)).as("subscriptions answered").isTrue();
	}

	long received() {
		return this.received.sum();
	}

	/** Counts the subscribers that do not have exactly what was published. */
	long countIncomplete(List<Publisher> publishers) {
		return this.listeners.stream()
			.filter((listener) -> IntStream.range(0, publishers.size())
				.anyMatch((id) -> listener.sequences.get(id).next() != publishers.get(id).sent(listener.topic)))
			.count();
	}

	@Override
	public void close() {
		this.leaving = true;
		this.group.shutdownGracefully(0, 30, TimeUnit.SECONDS).syncUninterruptibly();
	}

	private final class Listener extends SimpleChannelInboundHandler<String> {

		private final int topic;

		private final List<Sequence> sequences;

		Listener(int topic) {
			this.topic = topic;
			this.sequences = Message.sequences(0, Audience.this.faults);
		}

		@Override
		public void channelActive(ChannelHandlerContext context) {
			context.writeAndFlush(Unpooled.copiedBuffer("SUB " + this.topic + "\n", StandardCharsets.US_ASCII));
		}

		@Override
		protected void channelRead0(ChannelHandlerContext context, String line) {
			if (line.equals("OK")) {
				Audience.this.connecting.release();
			}
			else {
				Message.check(line, this.topic, this.sequences);
				Audience.this.received.increment();
			}
		}

		@Override
		public void channelInactive(ChannelHandlerContext context) {
			if (!Audience.this.leaving) {
				Audience.this.faults.add("a subscriber of " + this.topic + " was disconnected");
			}
		}

		@Override
		public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
			Audience.this.faults.add("a subscriber of " + this.topic + " failed: " + cause);
		}

	}

}
