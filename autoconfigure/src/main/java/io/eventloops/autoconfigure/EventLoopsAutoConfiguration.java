package io.eventloops.autoconfigure;

import java.util.List;

import io.eventloops.autoconfigure.internal.ConditionalOnEventLoops;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.Integration;
import io.eventloops.autoconfigure.internal.properties.UserSettings;
import reactor.core.scheduler.Schedulers;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/**
 * Creates the event loop groups. A child context uses those of its parent.
 */
@AutoConfiguration
@ConditionalOnEventLoops
@Conditional(OnNoParentGroupsCondition.class)
@ImportRuntimeHints(EventLoopsRuntimeHints.class)
public final class EventLoopsAutoConfiguration {

	static final String GROUPS_BEAN = "eventLoopsRegistry";

	private EventLoopsAutoConfiguration() {
	}

	@Bean
	static GroupLifecycle eventLoopsLifecycle(ConfigurableApplicationContext context) {
		return new GroupLifecycle(context);
	}

	@Bean
	static GroupBeanRegistrar eventLoopsGroupBeans(Environment environment, ConfigurableListableBeanFactory beans) {
		return new GroupBeanRegistrar(UserSettings.read(environment), beans);
	}

	@Bean(name = GROUPS_BEAN, destroyMethod = "")
	@Lazy(false)
	static GroupRegistry eventLoopsRegistry(GroupBeanRegistrar registrar, GroupLifecycle lifecycle,
			ObjectProvider<Integration> integrations, ObjectProvider<EventLoopGroupCustomizer> customizers,
			BeanFactory beans) {
		return lifecycle
			.own(new GroupRegistry(registrar.settings(), registrar.hasDefaultBean(), integrations.stream().toList(),
					(builder) -> customizers.orderedStream().forEach((customizer) -> customizer.customize(builder)),
					AutoConfigurationPackages.has(beans) ? AutoConfigurationPackages.get(beans) : List.of()));
	}

	@Bean
	static EventLoopGroups eventLoopsGroups(GroupRegistry registry) {
		return new EventLoopGroups(registry);
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(Schedulers.class)
	static class ReactorThreadsConfiguration {

		@Bean
		EventLoopGroupCustomizer eventLoopsReactorThreadsNeverWait() {
			return (builder) -> builder.nonBlockingThreads(Schedulers::isNonBlockingThread);
		}

	}

}
