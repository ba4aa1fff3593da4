package io.eventloops.autoconfigure.routes;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;

import io.eventloops.watchdog.RouteFinder;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Finds the routes that some beans declare. It learns of each as it is created, so it
 * creates none, and reads its routes when a stack is next taken.
 */
final class BeanRoutes implements BeanPostProcessor, RouteFinder {

	private final Predicate<Object> declaresRoutes;

	private final Function<Object, List<RouteHandler>> reader;

	private final Map<String, Object> beans = new ConcurrentHashMap<>();

	private final AtomicBoolean changed = new AtomicBoolean();

	private RouteIndex index = new RouteIndex(List.of());

	BeanRoutes(Predicate<Object> declaresRoutes, Function<Object, List<RouteHandler>> reader) {
		this.declaresRoutes = declaresRoutes;
		this.reader = reader;
	}

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		if (this.declaresRoutes.test(bean)) {
			this.beans.put(name, bean);
			this.changed.set(true);
		}
		return bean;
	}

	@Override
	public @Nullable String routeOf(List<StackTraceElement> stack) {
		if (this.changed.getAndSet(false)) {
			this.index = new RouteIndex(
					this.beans.values().stream().flatMap((bean) -> this.reader.apply(bean).stream()).toList());
		}
		return this.index.routeOf(stack);
	}

}
