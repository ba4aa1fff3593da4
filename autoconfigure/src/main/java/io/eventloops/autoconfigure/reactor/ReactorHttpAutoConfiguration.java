package io.eventloops.autoconfigure.reactor;

import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.BootBeans;
import io.eventloops.autoconfigure.internal.ConditionalOnEventLoops;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.Integration;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.reactor.internal.GlobalResources;
import org.jspecify.annotations.Nullable;
import reactor.netty.http.HttpResources;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.core.env.Environment;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.util.ClassUtils;

/**
 * The {@code reactor-http} integration: the WebFlux and RSocket servers, and HTTP clients
 * on Reactor Netty.
 */
@AutoConfiguration(after = EventLoopsAutoConfiguration.class)
@ImportRuntimeHints(ReactorRuntimeHints.class)
@ConditionalOnClass(HttpResources.class)
@ConditionalOnBean(GroupRegistry.class)
@ConditionalOnEventLoops(IntegrationKind.REACTOR_HTTP)
public final class ReactorHttpAutoConfiguration {

	static final String USER_BEAN = "eventLoopsHttpResourcesUser";

	private ReactorHttpAutoConfiguration() {
	}

	@Bean(USER_BEAN)
	static GlobalResourcesUser eventLoopsHttpResourcesUser(GroupRegistry groups) {
		return new GlobalResourcesUser(GlobalResources.http(), groups, IntegrationKind.REACTOR_HTTP);
	}

	@Bean
	static Integration eventLoopsReactorHttp(Environment environment, ConfigurableListableBeanFactory beans) {
		return new ReactorIntegration(IntegrationKind.REACTOR_HTTP, environment, () -> skipReason(beans));
	}

	private static @Nullable String skipReason(ConfigurableListableBeanFactory beans) {
		if (ClassUtils.isPresent("org.springframework.http.client.ReactorResourceFactory", beans.getBeanClassLoader())
				&& beans.getBeanNamesForType(ReactorResourceFactory.class, true, false).length > 0
				&& !BootBeans.include(beans, ReactorResourceFactory.class)) {
			return "the application has its own ReactorResourceFactory bean";
		}
		return GlobalResources.http().hasCustomLoops() ? "the application has given HttpResources its own loops" : null;
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(ReactorResourceFactory.class)
	static class ResourceFactoryConfiguration {

		@Bean
		static ResourceFactoryReplacer eventLoopsResourceFactoryReplacer(ConfigurableApplicationContext context) {
			return new ResourceFactoryReplacer(context);
		}

	}

}
