package io.eventloops.autoconfigure;

import io.eventloops.autoconfigure.internal.ConditionalOnEventLoops;
import io.eventloops.autoconfigure.internal.EventLoopGroups;
import io.eventloops.autoconfigure.internal.Integration;
import io.eventloops.autoconfigure.internal.properties.UserSettings;
import io.eventloops.loop.GroupSettings;
import io.eventloops.loop.ManagedNioEventLoopGroup;
import io.netty.channel.EventLoopGroup;
import reactor.core.scheduler.Schedulers;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Fallback;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/**
 * Creates the event loop groups. It comes after Boot's task configurations, which would
 * otherwise take a group for the application's executor and back off.
 */
@AutoConfiguration(after = { TaskExecutionAutoConfiguration.class, TaskSchedulingAutoConfiguration.class })
@ConditionalOnEventLoops
@Import(NamedGroupRegistrar.class)
@ImportRuntimeHints(EventLoopsRuntimeHints.class)
public final class EventLoopsAutoConfiguration {

	static final String GROUPS_BEAN = "eventLoopsRegistry";

	private EventLoopsAutoConfiguration() {
	}

	@Bean
	static GroupCloser eventLoopsCloser() {
		return new GroupCloser();
	}

	@Bean
	static GroupsAreNotExecutors eventLoopsInjectionGuard() {
		return new GroupsAreNotExecutors();
	}

	@Bean(name = GROUPS_BEAN, destroyMethod = "")
	@Lazy(false)
	EventLoopGroups eventLoopsRegistry(Environment environment, GroupCloser closer,
			ObjectProvider<DefaultGroupConfiguration> defaultGroup, ObjectProvider<Integration> integrations,
			ObjectProvider<EventLoopGroupCustomizer> customizers) {
		return closer.own(new EventLoopGroups(UserSettings.read(environment), defaultGroup.getIfAvailable() != null,
				integrations.stream().toList(),
				(builder) -> customizers.orderedStream().forEach((customizer) -> customizer.customize(builder))));
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnMissingBean(value = EventLoopGroup.class, name = "eventLoopGroup")
	static class DefaultGroupConfiguration {

		@Bean(destroyMethod = "")
		@Fallback
		@Qualifier(GroupSettings.DEFAULT_NAME)
		ManagedNioEventLoopGroup eventLoopGroup(EventLoopGroups groups) {
			return groups.nioGroup(GroupSettings.DEFAULT_NAME);
		}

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
