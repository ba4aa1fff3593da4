package io.eventloops.autoconfigure.monitoring;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

import io.eventloops.actuate.EventLoopsEndpoint;
import io.eventloops.actuate.IntegrationStatus;
import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;

import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/**
 * Creates the {@code eventloops} endpoint where the application exposes it.
 */
@AutoConfiguration(after = EventLoopsAutoConfiguration.class)
@ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
@ConditionalOnBean(GroupRegistry.class)
public final class EventLoopsEndpointAutoConfiguration {

	private EventLoopsEndpointAutoConfiguration() {
	}

	@Bean
	@ConditionalOnMissingBean
	@ConditionalOnAvailableEndpoint
	EventLoopsEndpoint eventLoopsEndpoint(GroupRegistry groups) {
		return createEndpoint(groups);
	}

	static EventLoopsEndpoint createEndpoint(GroupRegistry groups) {
		return new EventLoopsEndpoint(groups.all(), groups.watchdog(), () -> integrations(groups));
	}

	private static Map<String, IntegrationStatus> integrations(GroupRegistry groups) {
		Map<String, IntegrationStatus> statuses = new LinkedHashMap<>();
		for (IntegrationKind kind : IntegrationKind.values()) {
			String reason = groups.skipReason(kind);
			statuses.put(kind.toString(), (reason != null) ? IntegrationStatus.skipped(reason)
					: IntegrationStatus.wired(Objects.requireNonNull(groups.groupFor(kind)).settings().name()));
		}
		return statuses;
	}

}
