package io.eventloops.autoconfigure.reactor;

import java.time.Duration;

import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.ConditionalOnEventLoops;
import io.eventloops.autoconfigure.internal.EventLoopGroups;
import io.eventloops.autoconfigure.internal.Integration;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.reactor.GlobalLoops;
import org.jspecify.annotations.Nullable;
import reactor.netty.http.HttpResources;

import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigureOrder;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.util.ClassUtils;

/**
 * The {@code reactor-http} integration: the WebFlux and RSocket servers, and HTTP clients
 * on Reactor Netty. It comes as late as it can, to back off for other starters as Boot
 * does.
 */
@AutoConfiguration(after = EventLoopsAutoConfiguration.class,
		beforeName = { "org.springframework.boot.reactor.netty.autoconfigure.NettyReactiveWebServerAutoConfiguration",
				"org.springframework.boot.http.client.autoconfigure.reactive.ReactiveHttpClientAutoConfiguration",
				"org.springframework.boot.rsocket.autoconfigure.RSocketServerAutoConfiguration" })
@AutoConfigureOrder(Ordered.LOWEST_PRECEDENCE)
@ConditionalOnClass(HttpResources.class)
@ConditionalOnBean(EventLoopGroups.class)
@ConditionalOnEventLoops(IntegrationKind.REACTOR_HTTP)
public final class ReactorHttpAutoConfiguration {

	private static final String OFFER_BEAN = "eventLoopsReactorHttpOffer";

	private ReactorHttpAutoConfiguration() {
	}

	@Bean(OFFER_BEAN)
	static GlobalLoopsOffer eventLoopsReactorHttpOffer(EventLoopGroups groups) {
		return new GlobalLoopsOffer(GlobalLoops.http(), groups, IntegrationKind.REACTOR_HTTP);
	}

	@Bean
	static Integration eventLoopsReactorHttp(Environment environment, ConfigurableListableBeanFactory beans) {
		return new ReactorIntegration(IntegrationKind.REACTOR_HTTP, environment, () -> skipReason(beans));
	}

	private static @Nullable String skipReason(ConfigurableListableBeanFactory beans) {
		if (ClassUtils.isPresent("org.springframework.http.client.ReactorResourceFactory", beans.getBeanClassLoader())
				&& beans.getBeanNamesForType(GroupResourceFactory.class, true, false).length == 0) {
			return "the application has its own ReactorResourceFactory bean";
		}
		return GlobalLoops.http().isCustom() ? "the application has given HttpResources its own loops" : null;
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(ReactorResourceFactory.class)
	static class ResourceFactoryConfiguration {

		@Bean
		@ConditionalOnMissingBean(value = ReactorResourceFactory.class, ignored = GroupResourceFactory.class)
		GroupResourceFactory reactorResourceFactory(@Qualifier(OFFER_BEAN) GlobalLoopsOffer offer,
				Environment environment) {
			GroupResourceFactory factory = new GroupResourceFactory(offer);
			Duration quietPeriod = ReactorIntegration.quietPeriod(environment);
			if (quietPeriod != null) {
				factory.setShutdownQuietPeriod(quietPeriod);
			}
			return factory;
		}

	}

}
