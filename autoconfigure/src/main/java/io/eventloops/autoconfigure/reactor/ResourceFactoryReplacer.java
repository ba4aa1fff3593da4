package io.eventloops.autoconfigure.reactor;

import java.time.Duration;

import io.eventloops.autoconfigure.internal.BootBeans;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.reactor.internal.IntegrationLoops;
import reactor.netty.resources.LoopResources;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.PriorityOrdered;
import org.springframework.http.client.ReactorResourceFactory;

/**
 * Exchanges Boot's {@link ReactorResourceFactory} for a {@link GroupResourceFactory}, so
 * that a context has that bean exactly where it would without the starter.
 */
final class ResourceFactoryReplacer implements BeanPostProcessor, PriorityOrdered {

	private final ConfigurableApplicationContext context;

	ResourceFactoryReplacer(ConfigurableApplicationContext context) {
		this.context = context;
	}

	@Override
	public Object postProcessBeforeInitialization(Object bean, String name) {
		if (!(bean instanceof ReactorResourceFactory boots)
				|| !BootBeans.include(this.context.getBeanFactory(), ReactorResourceFactory.class)) {
			return bean;
		}
		GroupRegistry groups = this.context.getBean(GroupRegistry.class);
		ManagedEventLoopGroup workers = groups.groupFor(IntegrationKind.REACTOR_HTTP);
		if (workers == null) {
			return bean;
		}
		GroupResourceFactory factory = new GroupResourceFactory(
				this.context.getBean(ReactorHttpAutoConfiguration.USER_BEAN, GlobalResourcesUser.class),
				() -> new IntegrationLoops(workers, groups.acceptorFor(IntegrationKind.REACTOR_HTTP),
						LoopResources.create("reactor-http")));
		factory.setUseGlobalResources(boots.isUseGlobalResources());
		factory.setApplicationContext(this.context);
		Duration quietPeriod = ReactorIntegration.quietPeriod(this.context.getEnvironment());
		if (quietPeriod != null) {
			factory.setShutdownQuietPeriod(quietPeriod);
		}
		return factory;
	}

	/** First, so that what other post-processors set is set on the replacement. */
	@Override
	public int getOrder() {
		return HIGHEST_PRECEDENCE;
	}

}
