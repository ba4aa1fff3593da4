package io.eventloops.autoconfigure.routes;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

import io.grpc.BindableService;
import io.grpc.ServerMethodDefinition;

import org.springframework.aop.support.AopUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Reads the methods of a gRPC service. A route is a method's full name.
 */
final class GrpcRoutes {

	private GrpcRoutes() {
	}

	static boolean isService(Object bean) {
		return bean instanceof BindableService;
	}

	static List<RouteHandler> handlersOf(Object service) {
		List<RouteHandler> handlers = new ArrayList<>();
		Method[] declared = ReflectionUtils.getUniqueDeclaredMethods(AopUtils.getTargetClass(service),
				ReflectionUtils.USER_DECLARED_METHODS);
		for (ServerMethodDefinition<?, ?> definition : ((BindableService) service).bindService().getMethods()) {
			String route = definition.getMethodDescriptor().getFullMethodName();
			// Generated code calls SayHello and say_hello sayHello, and Import import_.
			String name = route.substring(route.lastIndexOf('/') + 1).replace("_", "");
			for (Method method : declared) {
				if (method.getName().replace("_", "").equalsIgnoreCase(name)) {
					handlers.add(RouteHandler.of(route, method));
				}
			}
			addLambdas(route, definition.getServerCallHandler(), handlers);
		}
		return handlers;
	}

	/** A service without generated code hands {@code ServerCalls} a lambda to wrap. */
	private static void addLambdas(String route, Object callHandler, List<RouteHandler> handlers) {
		ReflectionUtils.doWithLocalFields(callHandler.getClass(), (field) -> {
			Object value = field.trySetAccessible() ? field.get(callHandler) : null;
			if (value != null && ClassUtils.isLambdaClass(value.getClass())) {
				handlers.add(RouteHandler.ofLambda(route, value));
			}
		});
	}

}
