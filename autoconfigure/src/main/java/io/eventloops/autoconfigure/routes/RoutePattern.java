package io.eventloops.autoconfigure.routes;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The HTTP methods and path patterns of a route. An empty list matches any.
 *
 * @param methods such as {@code GET}
 * @param paths such as <code>/prices/{id}</code>
 */
record RoutePattern(List<String> methods, List<String> paths) {

	static final RoutePattern ANY = new RoutePattern(List.of(), List.of());

	static RoutePattern of(Collection<?> methods, Collection<?> paths) {
		return new RoutePattern(texts(methods.stream()), texts(paths.stream()));
	}

	private static List<String> texts(Stream<?> values) {
		return values.map(Object::toString).distinct().sorted().toList();
	}

	RoutePattern nest(RoutePattern inner) {
		List<String> joined = texts(this.paths.stream()
			.flatMap((outer) -> inner.paths.stream().map((path) -> (outer + path).replace("//", "/"))));
		return new RoutePattern(inner.methods.isEmpty() ? this.methods : inner.methods,
				this.paths.isEmpty() ? inner.paths : (inner.paths.isEmpty() ? this.paths : joined));
	}

	@Override
	public String toString() {
		return (String.join(",", this.methods) + " " + (this.paths.isEmpty() ? "/**" : String.join(", ", this.paths)))
			.strip();
	}

}
