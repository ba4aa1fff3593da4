package io.eventloops.autoconfigure.routes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

import io.eventloops.autoconfigure.routes.ClassFile.LambdaSite;
import io.eventloops.autoconfigure.routes.ClassFile.MethodCode;
import org.jspecify.annotations.Nullable;

/**
 * Finds the route of a stack by its outermost frame that belongs to exactly one route: a
 * handler, or a lambda or anonymous class that is written in one. A class file is read
 * when a stack first shows the class. For one thread only.
 */
final class RouteIndex {

	/** Both by the name of the top-level class. */
	private final Map<String, List<RouteHandler>> handlers;

	private final Map<String, List<RouteCode>> code = new HashMap<>();

	RouteIndex(List<RouteHandler> handlers) {
		this.handlers = handlers.stream().collect(Collectors.groupingBy((handler) -> topLevel(handler.className())));
	}

	private static String topLevel(String className) {
		int end = className.indexOf('$');
		return (end > 0) ? className.substring(0, end) : className;
	}

	@Nullable String routeOf(List<StackTraceElement> stack) {
		for (int index = stack.size() - 1; index >= 0; index--) {
			StackTraceElement frame = stack.get(index);
			String topLevel = topLevel(frame.getClassName());
			List<RouteHandler> known = this.handlers.get(topLevel);
			if (known != null) {
				List<String> routes = this.code.computeIfAbsent(topLevel, (unused) -> codeOf(known))
					.stream()
					.filter((candidate) -> candidate.contains(frame))
					.map(RouteCode::route)
					.distinct()
					.toList();
				if (routes.size() == 1) {
					return routes.get(0);
				}
			}
		}
		return null;
	}

	private static List<RouteCode> codeOf(List<RouteHandler> handlers) {
		Map<String, List<MethodCode>> files = new HashMap<>();
		List<RouteCode> code = new ArrayList<>();
		for (RouteHandler handler : handlers) {
			List<MethodCode> methods = files.computeIfAbsent(handler.className(),
					(name) -> ClassFile.methods(name, handler.loader()));
			if (handler.method() == null || methods.isEmpty()) {
				code.add(new RouteCode(handler.route(), handler.className(), handler.method(), 0, Integer.MAX_VALUE));
			}
			else {
				addMethod(handler, handler.method(), handler.descriptor(), methods, code);
			}
		}
		return code;
	}

	private static void addMethod(RouteHandler handler, String name, @Nullable String descriptor,
			List<MethodCode> methods, List<RouteCode> code) {
		for (MethodCode method : methods) {
			RouteCode lines = new RouteCode(handler.route(), handler.className(), name, method.firstLine,
					method.lastLine);
			if (method.is(name, descriptor) && !code.contains(lines)) {
				code.add(lines);
				for (String className : method.anonymousClasses) {
					code.add(new RouteCode(handler.route(), className, null, 0, Integer.MAX_VALUE));
				}
				for (LambdaSite lambda : method.lambdas) {
					// A method that is only referred to may have other callers.
					if (lambda.body().getName().contains("lambda$")) {
						addMethod(handler, lambda.body().getName(), lambda.body().getDesc(), methods, code);
					}
				}
			}
		}
	}

	/** The lines tell overloaded methods apart. */
	private record RouteCode(String route, String className, @Nullable String method, int firstLine, int lastLine) {

		boolean contains(StackTraceElement frame) {
			int line = frame.getLineNumber();
			return this.className.equals(frame.getClassName())
					&& (this.method == null || this.method.equals(frame.getMethodName()))
					&& (line < 0 || (line >= this.firstLine && line <= this.lastLine));
		}

	}

}
