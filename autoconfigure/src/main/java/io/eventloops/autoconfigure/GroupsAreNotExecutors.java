package io.eventloops.autoconfigure;

import io.eventloops.loop.ManagedEventLoopGroup;
import io.netty.util.concurrent.EventExecutorGroup;

import org.springframework.beans.factory.config.BeanDefinitionHolder;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.context.annotation.ContextAnnotationAutowireCandidateResolver;
import org.springframework.core.PriorityOrdered;

/**
 * Keeps the groups out of injection points that ask for a JDK type. A group is a
 * {@code ScheduledExecutorService}; being a fallback bean does not keep it out of a
 * {@code List<Executor>} or an optional {@code ExecutorService}, whose blocking work
 * would then land on the loops. A qualifier or the bean's name still gets it in.
 */
final class GroupsAreNotExecutors implements BeanFactoryPostProcessor, PriorityOrdered {

	@Override
	public int getOrder() {
		// Before anything that registers its own qualifiers with the resolver.
		return HIGHEST_PRECEDENCE;
	}

	@Override
	public void postProcessBeanFactory(ConfigurableListableBeanFactory beanFactory) {
		if (beanFactory instanceof DefaultListableBeanFactory factory && factory.getAutowireCandidateResolver()
			.getClass() == ContextAnnotationAutowireCandidateResolver.class) {
			factory.setAutowireCandidateResolver(new Resolver());
		}
	}

	private static final class Resolver extends ContextAnnotationAutowireCandidateResolver {

		@Override
		public boolean isAutowireCandidate(BeanDefinitionHolder bean, DependencyDescriptor descriptor) {
			boolean group = bean.getBeanDefinition().isFallback() && ManagedEventLoopGroup.class
				.isAssignableFrom(bean.getBeanDefinition().getResolvableType().toClass());
			return super.isAutowireCandidate(bean, descriptor) && (!group || hasQualifier(descriptor)
					|| EventExecutorGroup.class.isAssignableFrom(descriptor.getResolvableType().toClass())
					|| bean.getBeanName().equals(descriptor.getDependencyName()));
		}

	}

}
