package io.eventloops.stock;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

import de.bwaldvogel.mongo.MongoServer;
import de.bwaldvogel.mongo.backend.memory.MemoryBackend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.boot.SpringApplicationAotProcessor;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Processes an application ahead of time, compiles the result and runs it.
 */
class AotTests {

	@TempDir
	Path directory;

	@Test
	void groupsAreInjectedHiddenAndWiredAsWithoutAot() throws Exception {
		List<String> classPath = new ArrayList<>(ForkedApplication.classPathWithout(
				"grpc|rsocket|r2dbc|prometheus|testsuite|tomcat|web|servlet|devtools|opentelemetry|blockhound|actuator|reactor-netty|restclient|boot-http|redisson|micrometer-metrics"));
		MongoServer mongo = new MongoServer(new MemoryBackend());
		mongo.bind("127.0.0.1", 0);
		try {
			String uri = "-Dspring.mongodb.uri=mongodb://127.0.0.1:" + mongo.getLocalAddress().getPort();
			run(Processor.class, classPath, uri);
			String generated = this.directory.resolve("generated").toString();
			classPath.add(generated);
			try (Stream<Path> files = Files.walk(Path.of(generated))) {
				Stream<String> options = Stream.of("-proc:none", "-nowarn", "-parameters", "-cp",
						String.join(File.pathSeparator, classPath));
				String[] arguments = Stream
					.concat(options, files.map(Path::toString).filter((file) -> file.endsWith(".java")))
					.toArray(String[]::new);
				assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.out, arguments))
					.isZero();
			}
			assertThat(run(AotApplication.class, classPath, uri, "-Dspring.aot.enabled=true"))
				.isEqualTo(Map.of("aot", "true", "injected", "[default, default, ingest, bulk-load]",
						"executor services", "[]", "lettuce", "true", "mongodb", "true"));
		}
		finally {
			mongo.shutdownNow();
		}
	}

	private Map<String, String> run(Class<?> main, List<String> classPath, String... options) throws Exception {
		try (ForkedApplication run = new ForkedApplication(this.directory, main, classPath, List.of(options), Map.of(),
				List.of("--eventloops.groups.ingest.threads=1", "--eventloops.groups.bulkLoad.threads=2",
						"--spring.data.redis.repositories.enabled=false"))) {
			assertThat(run.awaitExit()).as(run.output()).isZero();
			return Observations.parse(run.output());
		}
	}

	static class Processor {

		public static void main(String[] args) throws Exception {
			Stream<String> outputs = Stream.of(AotApplication.class.getName(), "generated", "generated", "generated",
					"test", "test");
			SpringApplicationAotProcessor.main(Stream.concat(outputs, Stream.of(args)).toArray(String[]::new));
		}

	}

}
