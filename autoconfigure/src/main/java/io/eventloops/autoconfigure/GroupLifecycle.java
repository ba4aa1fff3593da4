package io.eventloops.autoconfigure;

import java.util.concurrent.CompletableFuture;

import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.loop.ManagedEventLoopGroup;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;

/**
 * Has the groups release their descriptors when the context stops, and closes them after
 * every ordinary bean, also one that uses a loop without depending on its group. Beans
 * are destroyed in reverse order of creation, and being a factory post-processor gets
 * this one created before them all.
 */
final class GroupLifecycle implements BeanFactoryPostProcessor, SmartLifecycle, DisposableBean {

	private final ConfigurableApplicationContext context;

	private volatile @Nullable GroupRegistry groups;

	private volatile boolean running;

	GroupLifecycle(ConfigurableApplicationContext context) {
		this.context = context;
	}

	GroupRegistry own(GroupRegistry groups) {
		this.groups = groups;
		return groups;
	}

	@Override
	public void postProcessBeanFactory(ConfigurableListableBeanFactory beanFactory) {
	}

	/** A loop opens its descriptors again by itself, for its next channel. */
	@Override
	public void start() {
		this.running = true;
	}

	@Override
	public void stop() {
		release().join();
	}

	/** The context calls this one, and limits the wait for a loop that is held. */
	@Override
	public void stop(Runnable stopped) {
		CompletableFuture<?> unused = release().whenComplete((none, failure) -> stopped.run());
	}

	private CompletableFuture<Void> release() {
		this.running = false;
		GroupRegistry owned = this.groups;
		if (owned == null || this.context.isClosed()) {
			return CompletableFuture.completedFuture(null);
		}
		return CompletableFuture.allOf(
				owned.all().stream().map(ManagedEventLoopGroup::releaseDescriptors).toArray(CompletableFuture[]::new));
	}

	@Override
	public boolean isRunning() {
		return this.running;
	}

	@Override
	public boolean isPauseable() {
		return false;
	}

	/** Stops last, when servers and clients have closed their channels. */
	@Override
	public int getPhase() {
		return Integer.MIN_VALUE;
	}

	@Override
	public void destroy() {
		GroupRegistry owned = this.groups;
		if (owned != null) {
			owned.close();
		}
	}

}
