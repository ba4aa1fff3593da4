package io.eventloops.autoconfigure.lettuce;

import java.util.Objects;

import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.BootBeans;
import io.eventloops.autoconfigure.internal.ConditionalOnEventLoops;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.lettuce.core.RedisClient;
import io.lettuce.core.resource.ClientResources;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigureOrder;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/**
 * Puts Boot's Lettuce client on its group. It comes late, so that its customizer follows
 * all others that state no order and sees what they have set.
 */
@AutoConfiguration(after = EventLoopsAutoConfiguration.class)
@AutoConfigureOrder(Ordered.LOWEST_PRECEDENCE)
@ConditionalOnClass({ RedisClient.class, LettuceConnectionFactory.class, ClientResourcesBuilderCustomizer.class })
@ConditionalOnEventLoops(IntegrationKind.LETTUCE)
@ConditionalOnBean(GroupRegistry.class)
public final class EventLoopsLettuceAutoConfiguration {

	private EventLoopsLettuceAutoConfiguration() {
	}

	@Bean
	LettuceIntegration eventLoopsLettuceIntegration(ConfigurableListableBeanFactory beans) {
		return new LettuceIntegration(beans);
	}

	@Bean
	ThreadSettingsMarker eventLoopsLettuceMarker(GroupRegistry groups, ConfigurableListableBeanFactory beans) {
		// The groups may be a parent context's, which knows nothing of this one's beans.
		return new ThreadSettingsMarker(
				groups.groupFor(IntegrationKind.LETTUCE) != null && BootBeans.include(beans, ClientResources.class));
	}

	@Bean
	ClientResourcesBuilderCustomizer eventLoopsLettuceCustomizer(LettuceIntegration integration,
			ThreadSettingsMarker marker, GroupRegistry groups) {
		return (builder) -> marker.inspect(builder)
			.ifPresent((findings) -> integration.wire(builder, findings,
					Objects.requireNonNull(groups.groupFor(IntegrationKind.LETTUCE))));
	}

}
