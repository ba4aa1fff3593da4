package io.eventloops.autoconfigure.internal;

import java.lang.reflect.Method;
import java.util.Arrays;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;

/**
 * Tells Spring Boot's beans from the application's, without creating any. Not for use by
 * applications.
 */
public final class BootBeans {

	private BootBeans() {
	}

	/**
	 * Tells whether Boot declares a bean of a type. A name would not do, as applications
	 * often give their replacement the name of the original.
	 */
	public static boolean include(ConfigurableListableBeanFactory beans, Class<?> type) {
		return Arrays.stream(beans.getBeanNamesForType(type, true, false))
			.filter(beans::containsBeanDefinition)
			.anyMatch((name) -> beans.getMergedBeanDefinition(name) instanceof RootBeanDefinition definition
					&& isBoots(definition));
	}

	private static boolean isBoots(RootBeanDefinition definition) {
		Method method = definition.getResolvedFactoryMethod();
		return method != null && method.getDeclaringClass().getName().startsWith("org.springframework.boot.");
	}

}
