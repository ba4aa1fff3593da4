package io.eventloops.autoconfigure.internal;

import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.autoconfigure.internal.properties.UserSettings;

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
		if (!UserSettings.flag(context.getEnvironment(), "eventloops.enabled", true)) {
			return ConditionOutcome.noMatch("eventloops.enabled is false");
		}
		for (IntegrationKind kind : metadata.getAnnotations()
			.get(ConditionalOnEventLoops.class)
			.getEnumArray("value", IntegrationKind.class)) {
			if (UserSettings.flag(context.getEnvironment(), "eventloops.observe-only", false)) {
				return ConditionOutcome.noMatch("eventloops.observe-only is true");
			}
			if (!UserSettings.flag(context.getEnvironment(), kind.property("enabled"), true)) {
				return ConditionOutcome.noMatch(kind.property("enabled") + " is false");
			}
		}
		return ConditionOutcome.match("event loops are enabled");
	}

}
