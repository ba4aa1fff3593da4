package io.eventloops.autoconfigure.routes;

import java.lang.reflect.Method;

import org.jspecify.annotations.Nullable;

import org.springframework.asm.Type;

/**
 * Code that serves a route.
 *
 * @param route the route
 * @param className the class
 * @param loader its class loader
 * @param method the method, or {@code null} for all of the class
 * @param descriptor the method's descriptor, or {@code null} for any of that name
 */
record RouteHandler(String route, String className, @Nullable ClassLoader loader, @Nullable String method,
		@Nullable String descriptor) {

	static RouteHandler of(String route, Method method) {
		Class<?> type = method.getDeclaringClass();
		return new RouteHandler(route, type.getName(), type.getClassLoader(), method.getName(),
				Type.getMethodDescriptor(method));
	}

	/** The JVM makes a class for each lambda expression, and a sampled stack shows it. */
	static RouteHandler ofLambda(String route, Object lambda) {
		return new RouteHandler(route, lambda.getClass().getName(), null, null, null);
	}

}
