package io.eventloops.autoconfigure.platform;

import io.eventloops.autoconfigure.internal.properties.UserSettings;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.SpringBootVersion;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.ClassUtils;

/**
 * Checks Boot and Netty before any class that needs them is loaded, so that the user
 * reads what is needed and not a {@code NoClassDefFoundError}.
 */
final class PlatformCheck implements ApplicationContextInitializer<ConfigurableApplicationContext> {

	@Override
	public void initialize(ConfigurableApplicationContext context) {
		String problem = findProblem(SpringBootVersion.getVersion(), getClass().getClassLoader());
		if (problem != null && UserSettings.flag(context.getEnvironment(), "eventloops.enabled", true)) {
			throw new UnsupportedPlatformException(problem);
		}
	}

	static @Nullable String findProblem(String bootVersion, @Nullable ClassLoader classLoader) {
		if (bootVersion.matches("[123]\\..*")) {
			return "Eventloops needs Spring Boot 4.0 or later, and this application runs on " + bootVersion + ".";
		}
		String handle = "io.netty.channel.IoHandle";
		if (!ClassUtils.isPresent(handle, classLoader)
				|| !ClassUtils.hasMethod(ClassUtils.resolveClassName(handle, classLoader), "unregistered")) {
			return "Eventloops needs Netty 4.2.7 or later, and the class path has an older netty-transport or none.";
		}
		return null;
	}

}
