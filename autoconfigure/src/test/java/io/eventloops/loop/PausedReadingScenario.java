package io.eventloops.loop;

import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;

import io.eventloops.testing.EchoServer;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * In one task, channels pause their reading: one resumes, one closes, and two stay
 * paused.
 */
final class PausedReadingScenario {

	private PausedReadingScenario() {
	}

	static String run(Contender.Running running) throws Exception {
		Recorder recorder = new Recorder();
		try (EchoServer server = running.serve(recorder);
				Socket resumed = server.connect();
				Socket closed = server.connect();
				Socket first = server.connect();
				Socket second = server.connect()) {
			List<Channel> channels = new ArrayList<>();
			for (Socket socket : List.of(resumed, closed, first, second)) {
				EchoServer.echo(socket, "x");
				channels.add(recorder.readers.take());
			}
			running.loop().submit(() -> {
				channels.get(0).config().setAutoRead(false).setAutoRead(true);
				channels.get(1).config().setAutoRead(false);
				channels.get(1).close();
				channels.get(2).config().setAutoRead(false);
				channels.get(3).config().setAutoRead(false);
			}).sync();
			// Each echo takes a look at the sockets.
			EchoServer.echo(resumed, "x");
			first.getOutputStream().write('a');
			second.getOutputStream().write('b');
			EchoServer.echo(resumed, "x");
			EchoServer.echo(resumed, "x");
			running.loop().submit(OneLoop.NOTHING).sync();
			long early = recorder.readers.stream().filter(channels.subList(2, 4)::contains).count();
			channels.forEach((channel) -> channel.config().setAutoRead(true));
			return early + " reads while paused, then " + (char) first.getInputStream().read()
					+ (char) second.getInputStream().read() + ", errors " + recorder.errors;
		}
	}

	@ChannelHandler.Sharable
	private static final class Recorder extends ChannelInboundHandlerAdapter {

		final BlockingQueue<Channel> readers = new LinkedBlockingQueue<>();

		final List<Throwable> errors = new CopyOnWriteArrayList<>();

		@Override
		public void channelRead(ChannelHandlerContext context, Object message) {
			this.readers.add(context.channel());
			context.writeAndFlush(message);
		}

		@Override
		public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
			this.errors.add(cause);
		}

	}

}
