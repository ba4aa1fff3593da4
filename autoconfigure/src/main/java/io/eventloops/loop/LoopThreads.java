package io.eventloops.loop;

import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadFactory;

import io.netty.channel.Channel;
import io.netty.channel.ChannelPromise;
import io.netty.channel.ServerChannel;

/**
 * Starts the threads of a group.
 */
final class LoopThreads {

	private final ThreadFactory factory;

	private final boolean daemon;

	/**
	 * That of whoever built the group, not of whoever happens to start a loop. It is held
	 * weakly, as libraries keep closed groups in static caches across devtools restarts.
	 */
	private final WeakReference<ClassLoader> classLoader = new WeakReference<>(
			Thread.currentThread().getContextClassLoader());

	LoopThreads(ThreadFactory factory, boolean daemon) {
		this.factory = factory;
		this.daemon = daemon;
	}

	void start(String name, Runnable loop) {
		Thread thread = this.factory.newThread(() -> {
			try {
				loop.run();
			}
			finally {
				Thread.currentThread().setContextClassLoader(null);
			}
		});
		thread.setName(name);
		thread.setDaemon(this.daemon);
		thread.setContextClassLoader(this.classLoader.get());
		thread.start();
	}

	/**
	 * Keeps the JVM running while a server listens on daemon threads, as it would on the
	 * threads of a group of Netty's own.
	 */
	void keepAliveFor(ChannelPromise registration) {
		Channel channel = registration.channel();
		if (this.daemon && channel instanceof ServerChannel) {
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
