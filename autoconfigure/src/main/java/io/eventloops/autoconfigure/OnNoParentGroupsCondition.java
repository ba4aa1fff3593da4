package io.eventloops.autoconfigure;

import java.util.Objects;

import io.eventloops.autoconfigure.internal.properties.UserSettings;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Matches unless a parent context has groups, among them each that this context names.
 */
final class OnNoParentGroupsCondition extends SpringBootCondition {

	@Override
	public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
		BeanFactory parent = Objects.requireNonNull(context.getBeanFactory()).getParentBeanFactory();
		boolean shared = parent != null && parent.containsBean(EventLoopsAutoConfiguration.GROUPS_BEAN)
				&& UserSettings.read(context.getEnvironment())
					.namedGroups()
					.stream()
					.map(GroupBeanRegistrar::beanName)
					.allMatch(parent::containsBean);
		return new ConditionOutcome(!shared,
				shared ? "the parent context has the groups" : "no parent context has the groups");
	}

}
