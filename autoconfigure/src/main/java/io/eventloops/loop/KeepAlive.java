package io.eventloops.loop;

import io.netty.channel.Channel;
import io.netty.channel.ChannelPromise;
import io.netty.channel.ServerChannel;

/**
 * Keeps the JVM running while a server listens on daemon threads, as it would on the
 * threads of a group of Netty's own.
 */
final class KeepAlive {

	private KeepAlive() {
	}

	static void whileListening(ChannelPromise registration) {
		Channel channel = registration.channel();
		if (channel instanceof ServerChannel) {
			registration.addListener((registered) -> {
				if (registered.isSuccess()) {
					Thread thread = new Thread(channel.closeFuture()::awaitUninterruptibly, "eventloops-keep-alive");
					thread.setDaemon(false);
					thread.start();
				}
			});
		}
	}

}
