package io.eventloops.autoconfigure.shedding;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.actuate.endpoint.web.PathMappedEndpoints;
import org.springframework.boot.actuate.endpoint.web.WebServerNamespace;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.context.ApplicationContext;
import org.springframework.http.server.PathContainer;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import org.springframework.web.util.pattern.PatternParseException;

/**
 * The paths that are never refused: the user's and Actuator's. Like a controller's
 * mappings, they are relative to {@code spring.webflux.base-path}.
 */
final class ExcludedPaths implements Predicate<String> {

	private static final PathContainer.Options ALREADY_DECODED = PathContainer.Options.create('/', false);

	private final List<PathPattern> patterns = new ArrayList<>();

	ExcludedPaths(List<String> excluded, ApplicationContext context) {
		String basePath = Binder.get(context.getEnvironment())
			.bind("spring.webflux.base-path", String.class)
			.orElse("");
		excluded.forEach((pattern) -> add(basePath, pattern));
		if (ClassUtils.isPresent("org.springframework.boot.actuate.endpoint.web.PathMappedEndpoints",
				context.getClassLoader())) {
			Actuator.patterns(context).forEach((pattern) -> add(basePath, pattern));
		}
	}

	private void add(String basePath, String pattern) {
		PathPatternParser parser = PathPatternParser.defaultInstance;
		String base = StringUtils.trimTrailingCharacter(parser.initFullPathPattern(basePath.strip()), '/');
		try {
			this.patterns.add(parser.parse(base + parser.initFullPathPattern(pattern.strip())));
		}
		catch (PatternParseException ex) {
			throw new InvalidConfigurationPropertyValueException("eventloops.shedding.exclude", pattern,
					"It is not a path pattern: " + ex.getMessage());
		}
	}

	@Override
	public boolean test(String path) {
		PathContainer parsed = PathContainer.parsePath(path, ALREADY_DECODED);
		for (PathPattern pattern : this.patterns) {
			if (pattern.matches(parsed)) {
				return true;
			}
		}
		return false;
	}

	/** A class of its own, since Actuator is optional. */
	private static final class Actuator {

		static Stream<String> patterns(ListableBeanFactory beans) {
			return beans.getBeanProvider(PathMappedEndpoints.class).stream().flatMap(Actuator::patterns);
		}

		/** Additional paths are those such as {@code /livez}. */
		private static Stream<String> patterns(PathMappedEndpoints endpoints) {
			Stream<String> roots = endpoints.getBasePath().isEmpty() ? endpoints.getAllPaths().stream()
					: Stream.of(endpoints.getBasePath());
			return Stream.concat(roots.map((root) -> root + "/**"), endpoints.stream()
				.flatMap((endpoint) -> endpoint.getAdditionalPaths(WebServerNamespace.SERVER).stream()));
		}

	}

}
