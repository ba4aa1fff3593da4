package io.eventloops.loop;

import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

import io.eventloops.testing.EchoServer;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.SingleThreadEventLoop;

/**
 * One of the two loops that a scenario runs on: Netty's own or ours, on one transport.
 */
record Contender(boolean ours, Transport transport) {

	/** Opens a group of one loop, with default settings. */
	Running start() {
		return new Running(
				this.ours ? OneLoop.builder().threads(1).build(this.transport)
						: new MultiThreadIoEventLoopGroup(1, TestTransports.nettysHandler(this.transport)),
				this.transport);
	}

	record Running(EventLoopGroup group, Transport transport) implements AutoCloseable {

		SingleThreadEventLoop loop() {
			return (SingleThreadEventLoop) this.group.next();
		}

		EchoServer serve(ChannelHandler handler) {
			return new EchoServer(this.group, TestTransports.serverType(this.transport), handler);
		}

		/** Serves connections in reads of one byte, so that bytes sent keep one ready. */
		EchoServer serveByteByByte(Consumer<ChannelHandlerContext> onRead) {
			return serve(new ChannelInitializer<>() {
				@Override
				protected void initChannel(Channel channel) {
					channel.config().setRecvByteBufAllocator(new FixedRecvByteBufAllocator(1).maxMessagesPerRead(1));
					channel.pipeline().addLast(new SimpleChannelInboundHandler<ByteBuf>() {
						@Override
						protected void channelRead0(ChannelHandlerContext context, ByteBuf message) {
							onRead.accept(context);
						}
					});
				}
			});
		}

		/** Ends the loop, and tells whether it did end. */
		boolean shutDown() {
			return this.group.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly(30, TimeUnit.SECONDS);
		}

		@Override
		public void close() {
			shutDown();
		}

	}

}
