package io.eventloops.autoconfigure.monitoring;

import io.eventloops.actuate.EventLoopsHealthIndicator;
import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.GroupRegistry;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.context.annotation.Bean;

/**
 * Creates the {@code eventloops} health indicator.
 */
@AutoConfiguration(after = EventLoopsAutoConfiguration.class)
@ConditionalOnClass(ConditionalOnEnabledHealthIndicator.class)
@ConditionalOnBean(GroupRegistry.class)
public final class EventLoopsHealthAutoConfiguration {

	private EventLoopsHealthAutoConfiguration() {
	}

	// The indicator takes its name from the bean's, hence the lower-case l.
	@Bean
	@ConditionalOnEnabledHealthIndicator("eventloops")
	@ConditionalOnMissingBean(name = "eventloopsHealthIndicator")
	EventLoopsHealthIndicator eventloopsHealthIndicator(GroupRegistry groups) {
		return new EventLoopsHealthIndicator(groups.all(), groups.watchdog());
	}

}
