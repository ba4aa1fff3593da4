package io.eventloops.autoconfigure.routes;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

import org.springframework.http.HttpMethod;
import org.springframework.web.reactive.function.server.RequestPredicate;
import org.springframework.web.reactive.function.server.RequestPredicates;

/**
 * Reads the HTTP methods and paths that a request predicate accepts.
 */
final class PredicatePattern implements RequestPredicates.Visitor {

	private final List<HttpMethod> methods = new ArrayList<>();

	private final List<String> paths = new ArrayList<>();

	private int negations;

	private PredicatePattern() {
	}

	static RoutePattern of(RequestPredicate predicate) {
		PredicatePattern visitor = new PredicatePattern();
		predicate.accept(visitor);
		return RoutePattern.of(visitor.methods, visitor.paths);
	}

	@Override
	public void method(Set<HttpMethod> accepted) {
		if (this.negations == 0) {
			this.methods.addAll(accepted);
		}
	}

	@Override
	public void path(String pattern) {
		if (this.negations == 0 && !pattern.isEmpty()) {
			this.paths.add(pattern);
		}
	}

	@Override
	public void startNegate() {
		this.negations++;
	}

	@Override
	public void endNegate() {
		this.negations--;
	}

	@Override
	@SuppressWarnings("removal")
	public void pathExtension(String extension) {
	}

	@Override
	public void header(String name, String value) {
	}

	@Override
	public void queryParam(String name, String value) {
	}

	@Override
	public void version(String version) {
	}

	@Override
	public void startAnd() {
	}

	@Override
	public void and() {
	}

	@Override
	public void endAnd() {
	}

	@Override
	public void startOr() {
	}

	@Override
	public void or() {
	}

	@Override
	public void endOr() {
	}

	@Override
	public void unknown(RequestPredicate predicate) {
	}

}
