package io.eventloops.benchmark;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;

import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Echoes and counts, on the loop or from a worker thread.
 */
@ChannelHandler.Sharable
final class EchoHandler extends ChannelInboundHandlerAdapter {

	private final LongAdder requests = new LongAdder();

	private final Executor worker;

	EchoHandler() {
		this(null);
	}

	EchoHandler(Executor worker) {
		this.worker = worker;
	}

	long requests() {
		return this.requests.sum();
	}

	@Override
	public void channelRead(ChannelHandlerContext context, Object message) {
		this.requests.increment();
		if (this.worker == null) {
			context.writeAndFlush(message, context.voidPromise());
		}
		else {
			this.worker.execute(() -> context.writeAndFlush(message, context.voidPromise()));
		}
	}

	@Override
	public void exceptionCaught(ChannelHandlerContext context, Throwable reset) {
		context.close();
	}

}
