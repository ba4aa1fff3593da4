package io.eventloops.autoconfigure.monitoring;

import io.eventloops.actuate.EventLoopsEndpoint;
import io.eventloops.actuate.internal.EventLoopsUiEndpoint;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.actuate.autoconfigure.endpoint.expose.EndpointExposure;
import org.springframework.boot.actuate.endpoint.EndpointId;
import org.springframework.boot.actuate.endpoint.web.PathMapper;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ImportRuntimeHints;

/**
 * Creates the {@code eventloopsui} endpoint where the application exposes it on the web.
 */
@AutoConfiguration(after = EventLoopsEndpointAutoConfiguration.class)
@ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
@ConditionalOnBean(GroupRegistry.class)
public final class EventLoopsUiAutoConfiguration {

	private EventLoopsUiAutoConfiguration() {
	}

	@Bean
	@ConditionalOnMissingBean
	@ConditionalOnAvailableEndpoint(exposure = EndpointExposure.WEB)
	@ImportRuntimeHints(Hints.class)
	EventLoopsUiEndpoint eventLoopsUiEndpoint(GroupRegistry groups, ObjectProvider<EventLoopsEndpoint> endpoint,
			ObjectProvider<PathMapper> paths) {
		return new EventLoopsUiEndpoint(
				endpoint.getIfAvailable(() -> EventLoopsEndpointAutoConfiguration.createEndpoint(groups)),
				PathMapper.getRootPath(paths.orderedStream().toList(), EndpointId.of(EventLoopsUiEndpoint.ID)));
	}

	static final class Hints implements RuntimeHintsRegistrar {

		@Override
		public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
			hints.resources().registerPattern(EventLoopsUiEndpoint.FILES + "*");
			new BindingReflectionHintsRegistrar().registerReflectionHints(hints.reflection(),
					EventLoopsEndpoint.EventLoopsDescriptor.class);
		}

	}

}
