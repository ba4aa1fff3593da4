package io.eventloops.stock;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;

import org.springframework.util.FileSystemUtils;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Runs a scenario in two JVMs, one without the starter's classes and one with them, and
 * makes a test of each of its {@link Observations}: both must report the same. A scenario
 * is a class with a {@code main} method that uses nothing of the starter. It has to exit
 * by itself, with status 0.
 */
public final class Comparison {

	/** The libraries that a plain WebFlux application does not have. */
	public static final String ALL_BUT_WEBFLUX = "grpc|redis|lettuce|mongo|rsocket|r2dbc|prometheus|testsuite"
			+ "|tomcat|webmvc|servlet|devtools|opentelemetry|blockhound";

	private final Class<?> scenario;

	private String without = ALL_BUT_WEBFLUX;

	private final List<String> jvmOptions = new ArrayList<>();

	private final List<String> stockOptions = new ArrayList<>();

	private final List<String> starterOptions = new ArrayList<>();

	private final Map<String, String> environment = new HashMap<>();

	public Comparison(Class<?> scenario) {
		this.scenario = scenario;
	}

	/** Leaves out the jars whose names match, in place of {@link #ALL_BUT_WEBFLUX}. */
	public Comparison without(String jars) {
		this.without = jars;
		return this;
	}

	public Comparison jvmOptions(String... options) {
		this.jvmOptions.addAll(List.of(options));
		return this;
	}

	/** For a setting of the starter that is to act as another one does on stock. */
	public Comparison equivalentOptions(String onStock, String... withStarter) {
		this.stockOptions.add(onStock);
		this.starterOptions.addAll(List.of(withStarter));
		return this;
	}

	public Comparison environment(String name, String value) {
		this.environment.put(name, value);
		return this;
	}

	/** Compares with epoll present and with no native transport. */
	public Stream<DynamicNode> run() throws Exception {
		return run(Natives.EPOLL, Natives.NONE);
	}

	public Stream<DynamicNode> run(Natives... variants) throws Exception {
		List<DynamicNode> containers = new ArrayList<>();
		for (Natives natives : variants) {
			containers.add(DynamicContainer.dynamicContainer("natives: " + natives, compare(natives)));
		}
		return containers.stream();
	}

	private Stream<DynamicTest> compare(Natives natives) throws Exception {
		List<String> withStarter = ForkedApplication.classPathWithout(this.without + natives.excludedJars);
		List<String> stock = withStarter.stream()
			.filter((entry) -> !Files.exists(Path.of(entry, "io/eventloops/loop/EventLoopGroupBuilder.class")))
			.toList();
		assertThat(stock).as("the class path without the starter").hasSizeLessThan(withStarter.size());
		Path directory = Files.createTempDirectory("comparison");
		try (ForkedApplication first = fork(directory, stock, this.stockOptions);
				ForkedApplication second = fork(directory, withStarter, this.starterOptions)) {
			Map<String, String> expected = observationsOf(first, "stock, natives: " + natives);
			Map<String, String> actual = observationsOf(second, "with the starter, natives: " + natives);
			assertThat(actual.keySet()).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected.keySet());
			expected.forEach((name, value) -> System.out.println(natives + ", " + name + ": " + value));
			return expected.keySet()
				.stream()
				.map((name) -> DynamicTest.dynamicTest(name,
						() -> assertThat(actual.get(name)).as("%s, natives: %s", name, natives)
							.isEqualTo(expected.get(name))));
		}
		finally {
			FileSystemUtils.deleteRecursively(directory);
		}
	}

	private ForkedApplication fork(Path directory, List<String> classPath, List<String> ownOptions) throws Exception {
		List<String> options = Stream.concat(this.jvmOptions.stream(), ownOptions.stream()).toList();
		return new ForkedApplication(directory, this.scenario, classPath, options, this.environment,
				List.of("--spring.main.banner-mode=off"));
	}

	private static Map<String, String> observationsOf(ForkedApplication run, String name) throws Exception {
		assertThat(run.awaitExit()).as("exit status, %s:%n%s", name, run.output()).isZero();
		return Observations.parse(run.output());
	}

	/** The native transports on the class path. */
	public enum Natives {

		EPOLL("|native-io_uring"), IO_URING_AND_EPOLL(""), NONE("|native-(epoll|io_uring|kqueue)");

		private final String excludedJars;

		Natives(String excludedJars) {
			this.excludedJars = excludedJars;
		}

	}

}
