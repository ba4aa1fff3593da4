package io.eventloops.loop;

import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadFactory;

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

}
