package io.eventloops.autoconfigure.reactor;

import java.nio.charset.StandardCharsets;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;

/**
 * The least of an HTTP server, and one that owes nothing to Reactor.
 */
@ChannelHandler.Sharable
final class AlwaysOk extends SimpleChannelInboundHandler<ByteBuf> {

	@Override
	protected void channelRead0(ChannelHandlerContext context, ByteBuf request) {
		if (request.toString(StandardCharsets.US_ASCII).startsWith("GET ")) {
			context.writeAndFlush(
					Unpooled.copiedBuffer("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n", StandardCharsets.US_ASCII));
		}
	}

}
