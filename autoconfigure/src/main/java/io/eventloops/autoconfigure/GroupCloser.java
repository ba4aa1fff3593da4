package io.eventloops.autoconfigure;

import io.eventloops.autoconfigure.internal.EventLoopGroups;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * Closes the groups after every ordinary bean, also one that uses a loop without
 * depending on its group. Beans are destroyed in reverse order of creation, and being a
 * factory post-processor gets this one created before them all.
 */
final class GroupCloser implements BeanFactoryPostProcessor, DisposableBean {

	private volatile @Nullable EventLoopGroups groups;

	EventLoopGroups own(EventLoopGroups groups) {
		this.groups = groups;
		return groups;
	}

	@Override
	public void postProcessBeanFactory(ConfigurableListableBeanFactory beanFactory) {
	}

	@Override
	public void destroy() {
		EventLoopGroups owned = this.groups;
		if (owned != null) {
			owned.close();
		}
	}

}
