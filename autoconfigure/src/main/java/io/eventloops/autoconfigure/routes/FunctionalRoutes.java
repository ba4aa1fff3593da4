package io.eventloops.autoconfigure.routes;

import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

import io.eventloops.autoconfigure.routes.ClassFile.LambdaSite;
import reactor.core.publisher.Mono;

import org.springframework.asm.Handle;
import org.springframework.asm.Type;
import org.springframework.core.io.Resource;
import org.springframework.util.ClassUtils;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RequestPredicate;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;

/**
 * Reads the routes of a router function.
 */
final class FunctionalRoutes implements RouterFunctions.Visitor {

	private final List<RouteHandler> handlers = new ArrayList<>();

	private final Deque<RoutePattern> nesting = new ArrayDeque<>(List.of(RoutePattern.ANY));

	/** The handler functions that are written in a class, by its name. */
	private final Map<String, List<LambdaSite>> sites = new HashMap<>();

	private FunctionalRoutes() {
	}

	static List<RouteHandler> handlersOf(RouterFunction<?> router) {
		FunctionalRoutes routes = new FunctionalRoutes();
		router.accept(routes);
		return routes.handlers;
	}

	@Override
	public void startNested(RequestPredicate predicate) {
		this.nesting.push(this.nesting.element().nest(PredicatePattern.of(predicate)));
	}

	@Override
	public void endNested(RequestPredicate predicate) {
		this.nesting.pop();
	}

	@Override
	public void route(RequestPredicate predicate, HandlerFunction<?> function) {
		RoutePattern own = PredicatePattern.of(predicate);
		String route = this.nesting.element().nest(own).toString();
		Class<?> type = function.getClass();
		if (!ClassUtils.isLambdaClass(type)) {
			this.handlers.add(RouteHandler.of(route, ClassUtils.getMethod(type, "handle", ServerRequest.class)));
			return;
		}
		this.handlers.add(RouteHandler.ofLambda(route, function));
		List<Handle> bodies = possibleBodies(type, own);
		if (bodies.size() == 1) {
			Handle body = bodies.get(0);
			this.handlers.add(new RouteHandler(route, Type.getObjectType(body.getOwner()).getClassName(),
					type.getClassLoader(), body.getName(), body.getDesc()));
		}
	}

	/**
	 * What a handler passes to an operator runs after the handler has returned, so it is
	 * known only through the method that the handler's lambda calls. The JVM does not
	 * tell that method. It is looked up by what the lambda captures, and if that leaves
	 * several, by the path and the HTTP method that are written beside it.
	 */
	private List<Handle> possibleBodies(Class<?> lambda, RoutePattern pattern) {
		List<Type> captured = Stream.of(lambda.getDeclaredFields())
			.filter((field) -> !Modifier.isStatic(field.getModifiers()))
			.map((field) -> Type.getType(field.getType()))
			.toList();
		String host = lambda.getName().substring(0, lambda.getName().indexOf("$$Lambda"));
		List<LambdaSite> alike = this.sites
			.computeIfAbsent(host,
					(name) -> ClassFile.methods(name, lambda.getClassLoader())
						.stream()
						.flatMap((method) -> method.lambdas.stream())
						.filter((site) -> site.type().equals(HandlerFunction.class.getName()))
						.toList())
			.stream()
			.filter((site) -> site.captured().equals(captured))
			.toList();
		return alike.stream()
			.filter((site) -> alike.size() == 1 || isWrittenBeside(site, pattern))
			.map(LambdaSite::body)
			.distinct()
			.toList();
	}

	private static boolean isWrittenBeside(LambdaSite site, RoutePattern pattern) {
		boolean hasPath = site.words().stream().anyMatch((word) -> word.startsWith("/"));
		return site.words().containsAll(pattern.methods())
				&& (pattern.paths().isEmpty() ? !hasPath : site.words().containsAll(pattern.paths()));
	}

	@Override
	public void resources(Function<ServerRequest, Mono<Resource>> lookup) {
	}

	@Override
	public void attributes(Map<String, Object> attributes) {
	}

	@Override
	public void unknown(RouterFunction<?> router) {
	}

}
