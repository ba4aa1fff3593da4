package io.eventloops.autoconfigure;

import java.util.stream.Stream;

import io.eventloops.autoconfigure.internal.properties.UserSettings;
import io.eventloops.loop.GroupSettings;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.ManagedNioEventLoopGroup;
import io.netty.channel.EventLoopGroup;

import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.core.Conventions;
import org.springframework.core.ResolvableType;

/**
 * Declares the groups' beans. It runs after every configuration class has been read, so
 * no condition sees a group, and another starter declares what it would without them.
 */
final class GroupBeanRegistrar implements BeanDefinitionRegistryPostProcessor {

	private static final String DEFAULT_BEAN = "eventLoopGroup";

	private final UserSettings settings;

	private final ConfigurableListableBeanFactory beans;

	GroupBeanRegistrar(UserSettings settings, ConfigurableListableBeanFactory beans) {
		this.settings = settings;
		this.beans = beans;
	}

	static String beanName(String group) {
		return group.equals(GroupSettings.DEFAULT_NAME) ? DEFAULT_BEAN
				: Conventions.attributeNameToPropertyName(group) + "EventLoopGroup";
	}

	UserSettings settings() {
		return this.settings;
	}

	boolean hasDefaultBean() {
		return this.beans.getSingleton(DEFAULT_BEAN) instanceof GroupFactoryBean;
	}

	@Override
	public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
		if (!registry.isBeanNameInUse(DEFAULT_BEAN) && !hasGroupBean()) {
			registry.registerBeanDefinition(DEFAULT_BEAN, definition(GroupSettings.DEFAULT_NAME));
		}
		for (String group : this.settings.namedGroups()) {
			// After AOT processing the definitions are there already.
			if (!group.equals(GroupSettings.DEFAULT_NAME) && !registry.isBeanNameInUse(beanName(group))) {
				registry.registerBeanDefinition(beanName(group), definition(group));
				// Aliases, because a bean has one qualifier and a name has two spellings.
				Stream.of(group, Conventions.attributeNameToPropertyName(group))
					.filter((alias) -> !registry.isBeanNameInUse(alias))
					.forEach((alias) -> registry.registerAlias(beanName(group), alias));
			}
		}
	}

	/** Spring asks only a factory that exists which types it supports. */
	@Override
	public void postProcessBeanFactory(ConfigurableListableBeanFactory beanFactory) {
		beanFactory.getBeansOfType(GroupFactoryBean.class, true, false);
	}

	/** Whether an injection without a qualifier would find a group of somebody else's. */
	private boolean hasGroupBean() {
		return Stream
			.of(BeanFactoryUtils.beanNamesForTypeIncludingAncestors(this.beans, EventLoopGroup.class, true, false))
			.anyMatch((name) -> !this.beans.containsBeanDefinition(name)
					|| !(this.beans.getBeanDefinition(name) instanceof AbstractBeanDefinition definition)
					|| (definition.isAutowireCandidate() && definition.isDefaultCandidate()));
	}

	private RootBeanDefinition definition(String group) {
		boolean isDefault = group.equals(GroupSettings.DEFAULT_NAME);
		Class<?> type = this.settings.isAlwaysNio(group) ? ManagedNioEventLoopGroup.class : ManagedEventLoopGroup.class;
		RootBeanDefinition definition = new RootBeanDefinition(GroupFactoryBean.class);
		definition.setTargetType(ResolvableType.forClassWithGenerics(GroupFactoryBean.class, type));
		definition.getConstructorArgumentValues().addIndexedArgumentValue(0, group);
		definition.getConstructorArgumentValues().addIndexedArgumentValue(1, type);
		if (isDefault || this.beans.containsLocalBean(group)) {
			definition.addQualifier(new AutowireCandidateQualifier(Qualifier.class, group));
		}
		definition.setDefaultCandidate(isDefault);
		definition.setFallback(true);
		// Keeps it from post-processors, some of which wrap every executor.
		definition.setSynthetic(true);
		return definition;
	}

}
