package io.eventloops.autoconfigure.mongodb;

import com.mongodb.reactivestreams.client.MongoClient;
import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.ConditionalOnEventLoops;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.mongodb.autoconfigure.MongoClientSettingsBuilderCustomizer;
import org.springframework.context.annotation.Bean;

/**
 * Puts Boot's reactive MongoDB client on its group.
 */
@AutoConfiguration(after = EventLoopsAutoConfiguration.class)
@ConditionalOnClass({ MongoClient.class, MongoClientSettingsBuilderCustomizer.class })
@ConditionalOnEventLoops(IntegrationKind.MONGODB)
@ConditionalOnBean(GroupRegistry.class)
public final class EventLoopsMongoAutoConfiguration {

	private EventLoopsMongoAutoConfiguration() {
	}

	@Bean
	static MongoIntegration eventLoopsMongoIntegration(ConfigurableListableBeanFactory beans) {
		return new MongoIntegration(beans);
	}

}
