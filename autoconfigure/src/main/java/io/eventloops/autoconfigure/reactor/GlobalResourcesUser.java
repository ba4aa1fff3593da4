package io.eventloops.autoconfigure.reactor;

import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.reactor.internal.GlobalResources;

import org.springframework.beans.factory.BeanFactoryInitializer;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.context.SmartLifecycle;

/**
 * Makes a context a user of Reactor's JVM-wide resources. As a factory initializer it is
 * there before the application's beans, which may call out as they are created, and is
 * destroyed after them.
 */
final class GlobalResourcesUser implements BeanFactoryInitializer<ListableBeanFactory>, SmartLifecycle, DisposableBean {

	private final GlobalResources resources;

	private final GroupRegistry groups;

	private final IntegrationKind kind;

	private volatile boolean running;

	private volatile boolean destroyed;

	GlobalResourcesUser(GlobalResources resources, GroupRegistry groups, IntegrationKind kind) {
		this.resources = resources;
		this.groups = groups;
		this.kind = kind;
	}

	@Override
	public void initialize(ListableBeanFactory beanFactory) {
		start();
	}

	@Override
	public void start() {
		ManagedEventLoopGroup workers = this.groups.groupFor(this.kind);
		if (workers != null && !this.destroyed) {
			this.resources.start(this, () -> keepOpen(workers));
			this.running = true;
		}
	}

	private GlobalResources.Groups keepOpen(ManagedEventLoopGroup workers) {
		ManagedEventLoopGroup acceptors = this.groups.acceptorFor(this.kind);
		Runnable releaseWorkers = this.groups.keepOpen(workers);
		Runnable releaseAcceptors = (acceptors != null) ? this.groups.keepOpen(acceptors) : () -> {
		};
		return new GlobalResources.Groups(workers, acceptors, () -> {
			releaseAcceptors.run();
			releaseWorkers.run();
		});
	}

	@Override
	public void stop() {
		stopAndIfLast(() -> {
		});
	}

	void stopAndIfLast(Runnable action) {
		this.running = false;
		this.resources.stop(this, action);
	}

	@Override
	public boolean isRunning() {
		return this.running;
	}

	@Override
	public boolean isPauseable() {
		return false;
	}

	/** Stops right after Spring's {@code ReactorResourceFactory}. */
	@Override
	public int getPhase() {
		return -1;
	}

	@Override
	public void destroy() {
		this.destroyed = true;
		this.resources.leave(this);
	}

}
