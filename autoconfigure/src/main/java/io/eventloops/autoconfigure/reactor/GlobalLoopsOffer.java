package io.eventloops.autoconfigure.reactor;

import io.eventloops.autoconfigure.internal.EventLoopGroups;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.reactor.GlobalLoops;
import io.eventloops.reactor.GroupLoops;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactoryInitializer;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ListableBeanFactory;

/**
 * Offers an integration's group to Reactor's JVM-wide resources while the context is
 * open. As a factory initializer it is there before the application's beans, which may
 * call out as they are created, and is destroyed after them.
 */
final class GlobalLoopsOffer implements BeanFactoryInitializer<ListableBeanFactory>, DisposableBean {

	private final GlobalLoops global;

	private final EventLoopGroups groups;

	/** Absent if the integration is skipped. */
	private final @Nullable GroupLoops loops;

	private volatile boolean withdrawn;

	GlobalLoopsOffer(GlobalLoops global, EventLoopGroups groups, IntegrationKind kind) {
		ManagedEventLoopGroup group = groups.groupFor(kind);
		this.global = global;
		this.groups = groups;
		this.loops = (group != null) ? new GroupLoops(group) : null;
	}

	@Override
	public void initialize(ListableBeanFactory beanFactory) {
		renew();
	}

	/** Makes the offer, or makes it again after the JVM-wide resources were disposed. */
	void renew() {
		if (this.loops != null && !this.withdrawn) {
			this.global.offer(this.loops, this.groups.all());
		}
	}

	@Nullable GroupLoops loops() {
		return this.loops;
	}

	@Override
	public void destroy() {
		this.withdrawn = true;
		if (this.loops != null) {
			this.global.withdraw(this.loops);
		}
	}

}
