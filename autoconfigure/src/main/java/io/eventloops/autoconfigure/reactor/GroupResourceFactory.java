package io.eventloops.autoconfigure.reactor;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

import io.eventloops.reactor.internal.GlobalResources;
import io.eventloops.reactor.internal.IntegrationLoops;
import reactor.netty.http.HttpResources;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;

import org.springframework.http.client.ReactorResourceFactory;

/**
 * Spring's factory with its usual connection pools, but with this context's group for
 * loops. It disposes of the JVM-wide resources only if no other context is running.
 */
final class GroupResourceFactory extends ReactorResourceFactory {

	private final GlobalResourcesUser user;

	private final Supplier<IntegrationLoops> newLoops;

	/**
	 * One for each start, because Reactor caches resolvers by their loops and a stop
	 * closes their sockets. Clients go on using the one that they were built with.
	 */
	private final Deque<IntegrationLoops> loops = new ConcurrentLinkedDeque<>();

	/** The superclass cannot be stopped without disposing of the JVM-wide resources. */
	private volatile boolean running;

	GroupResourceFactory(GlobalResourcesUser user, Supplier<IntegrationLoops> newLoops) {
		this.user = user;
		this.newLoops = newLoops;
		// Used where global resources are turned off, as Boot's test support does.
		setLoopResourcesSupplier(this.loops::getLast);
	}

	@Override
	public LoopResources getLoopResources() {
		start();
		if (!isUseGlobalResources()) {
			return super.getLoopResources();
		}
		return GlobalResources.http().hasCustomLoops() ? HttpResources.get() : this.loops.getLast();
	}

	@Override
	public ConnectionProvider getConnectionProvider() {
		start();
		return isUseGlobalResources() ? HttpResources.get() : super.getConnectionProvider();
	}

	@Override
	public void start() {
		if (!this.running) {
			startOnce();
		}
	}

	private synchronized void startOnce() {
		if (!this.running) {
			this.user.start();
			this.loops.add(this.newLoops.get());
			super.start();
			this.running = true;
		}
	}

	@Override
	public synchronized void stop() {
		if (this.running) {
			try {
				if (isUseGlobalResources()) {
					this.user.stopAndIfLast(super::stop);
				}
				else {
					super.stop();
				}
				this.loops.forEach(IntegrationLoops::close);
			}
			finally {
				this.running = false;
			}
		}
	}

	@Override
	public boolean isRunning() {
		return this.running;
	}

}
