package io.eventloops.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;

/**
 * A server on loopback, which echoes unless it is given another handler, and blocking
 * clients for it.
 */
public final class EchoServer implements AutoCloseable {

	private final Channel channel;

	public EchoServer(EventLoopGroup group) {
		this(group, NioServerSocketChannel.class, new Echo());
	}

	public EchoServer(EventLoopGroup group, Class<? extends ServerChannel> type, ChannelHandler childHandler) {
		this.channel = new ServerBootstrap().group(group)
			.channel(type)
			.childHandler(childHandler)
			.bind(InetAddress.getLoopbackAddress(), 0)
			.syncUninterruptibly()
			.channel();
	}

	public InetSocketAddress address() {
		return (InetSocketAddress) this.channel.localAddress();
	}

	public Socket connect() throws IOException {
		Socket socket = new Socket(address().getAddress(), address().getPort());
		socket.setTcpNoDelay(true);
		socket.setSoTimeout(30_000);
		return socket;
	}

	/** Sends text on a new connection and returns the answer. */
	public String echo(String text) throws IOException {
		try (Socket socket = connect()) {
			return echo(socket, text);
		}
	}

	public static String echo(Socket socket, String text) throws IOException {
		byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
		socket.getOutputStream().write(bytes);
		return new String(socket.getInputStream().readNBytes(bytes.length), StandardCharsets.UTF_8);
	}

	@Override
	public void close() {
		if (this.channel.isOpen()) {
			this.channel.close().awaitUninterruptibly();
		}
	}

	@ChannelHandler.Sharable
	public static final class Echo extends ChannelInboundHandlerAdapter {

		@Override
		public void channelRead(ChannelHandlerContext context, Object message) {
			context.writeAndFlush(message);
		}

	}

}
