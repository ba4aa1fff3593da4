package example;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;

import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/**
 * A server on the injected group, which answers with the name of its thread.
 */
@Component
class SocketTraffic implements Traffic {

	private final EventLoopGroup group;

	SocketTraffic(EventLoopGroup group) {
		this.group = group;
	}

	@Override
	public void send() throws Exception {
		Channel server = new ServerBootstrap().group(this.group)
			.channel(NioServerSocketChannel.class)
			.childHandler(new ChannelInitializer<>() {

				@Override
				protected void initChannel(Channel channel) {
					channel.writeAndFlush(Unpooled.copiedBuffer(Thread.currentThread().getName(), StandardCharsets.UTF_8))
						.addListener(ChannelFutureListener.CLOSE);
				}

			})
			.bind(InetAddress.getLoopbackAddress(), 0)
			.sync()
			.channel();
		InetSocketAddress address = (InetSocketAddress) server.localAddress();
		try (Socket socket = new Socket(address.getAddress(), address.getPort())) {
			String thread = new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
			Assert.state(thread.startsWith("eventloop-default-"), "The socket was served by " + thread);
		}
		server.close().sync();
	}

}
