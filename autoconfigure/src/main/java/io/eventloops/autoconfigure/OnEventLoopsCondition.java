package io.eventloops.autoconfigure;

import io.eventloops.autoconfigure.properties.IntegrationKind;
import io.eventloops.autoconfigure.properties.UserSettings;

import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * The condition of {@link ConditionalOnEventLoops}.
 */
final class OnEventLoopsCondition extends SpringBootCondition {

	@Override
	public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
		if (!UserSettings.isEnabled(context.getEnvironment())) {
			return ConditionOutcome.noMatch("eventloops.enabled is false");
		}
		for (IntegrationKind kind : metadata.getAnnotations()
			.get(ConditionalOnEventLoops.class)
			.getEnumArray("value", IntegrationKind.class)) {
			if (!UserSettings.isEnabled(context.getEnvironment(), kind)) {
				return ConditionOutcome.noMatch(kind.property("enabled") + " is false");
			}
		}
		return ConditionOutcome.match("event loops are enabled");
	}

}
