package io.eventloops.loop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;

/**
 * A channel on loopback with a blocking peer, and an allocator that shows what it holds.
 */
final class Connection implements AutoCloseable {

	final UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(true);

	final Channel channel;

	final Socket peer;

	Connection(EventLoopGroup group) throws IOException {
		try (ServerSocket server = listen()) {
			this.channel = bootstrap(group).option(ChannelOption.ALLOCATOR, this.allocator)
				.connect(server.getLocalSocketAddress())
				.syncUninterruptibly()
				.channel();
			this.peer = server.accept();
			this.peer.setSoTimeout(60_000);
		}
	}

	static ServerSocket listen() throws IOException {
		return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
	}

	static Bootstrap bootstrap(EventLoopGroup group) {
		return new Bootstrap().group(group).channel(NioSocketChannel.class).handler(new ChannelInboundHandlerAdapter());
	}

	ByteBuf buffer(String text) {
		return ByteBufUtil.writeAscii(this.allocator, text);
	}

	void peerSends(String text) throws IOException {
		this.peer.getOutputStream().write(text.getBytes(StandardCharsets.US_ASCII));
	}

	String peerReads(int bytes) throws IOException {
		return new String(this.peer.getInputStream().readNBytes(bytes), StandardCharsets.US_ASCII);
	}

	long bytesHeld() {
		return this.allocator.metric().usedDirectMemory() + this.allocator.metric().usedHeapMemory();
	}

	@Override
	public void close() throws IOException {
		this.peer.close();
	}

}
