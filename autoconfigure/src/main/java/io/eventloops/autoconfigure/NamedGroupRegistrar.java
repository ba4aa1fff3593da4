package io.eventloops.autoconfigure;

import java.util.stream.Stream;

import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.autoconfigure.internal.properties.UserSettings;
import io.eventloops.loop.GroupSettings;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.ManagedNioEventLoopGroup;
import io.eventloops.loop.Transport;

import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.Conventions;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/**
 * Declares a bean for each group under {@code eventloops.groups}. Only a qualifier with
 * the group's name gets it, so unqualified injection stays unambiguous.
 */
final class NamedGroupRegistrar implements ImportBeanDefinitionRegistrar {

	private final Environment environment;

	NamedGroupRegistrar(Environment environment) {
		this.environment = environment;
	}

	@Override
	public void registerBeanDefinitions(AnnotationMetadata metadata, BeanDefinitionRegistry registry) {
		UserSettings settings = UserSettings.read(this.environment);
		for (String group : settings.namedGroups()) {
			if (group.equals(GroupSettings.DEFAULT_NAME)) {
				continue;
			}
			String camelCase = Conventions.attributeNameToPropertyName(group);
			String beanName = camelCase + "EventLoopGroup";
			RootBeanDefinition definition = definition(group, isNio(settings, group));
			if (registry.isBeanNameInUse(group)) {
				definition.addQualifier(new AutowireCandidateQualifier(Qualifier.class, group));
			}
			registry.registerBeanDefinition(beanName, definition);
			// Aliases, because a bean has one qualifier and a name has two spellings.
			Stream.of(group, camelCase)
				.filter((alias) -> !registry.isBeanNameInUse(alias))
				.forEach((alias) -> registry.registerAlias(beanName, alias));
		}
	}

	/**
	 * Where the user names no transport, a library on the group may choose a native one.
	 */
	private static boolean isNio(UserSettings settings, String group) {
		Transport transport = settings.transportOf(group);
		return (transport != null) ? transport == Transport.NIO : Stream.of(IntegrationKind.values())
			.noneMatch((kind) -> settings.groupOf(kind).equals(group) || kind.acceptorGroup().equals(group));
	}

	private static RootBeanDefinition definition(String group, boolean nio) {
		RootBeanDefinition definition = new RootBeanDefinition();
		definition.setFactoryBeanName(EventLoopsAutoConfiguration.GROUPS_BEAN);
		definition.setUniqueFactoryMethodName(nio ? "nioGroup" : "group");
		definition.getConstructorArgumentValues().addIndexedArgumentValue(0, group);
		definition.setTargetType(nio ? ManagedNioEventLoopGroup.class : ManagedEventLoopGroup.class);
		definition.setDefaultCandidate(false);
		definition.setFallback(true);
		definition.setDestroyMethodName("");
		return definition;
	}

}
