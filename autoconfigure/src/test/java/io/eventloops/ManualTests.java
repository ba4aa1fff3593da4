package io.eventloops;

import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import io.eventloops.actuate.EventLoopsEndpoint;
import io.eventloops.actuate.GroupDescriptor;
import io.eventloops.actuate.LoopDescriptor;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.metrics.EventLoopMetrics;
import io.eventloops.watchdog.Watchdog;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * Keeps the manual and the IDE metadata equal to the product.
 */
class ManualTests {

	private static final Path ROOT = Path.of("..");

	private final ManagedEventLoopGroup group = new EventLoopGroupBuilder("default").build();

	private final Watchdog watchdog = Watchdog.start(List.of(this.group));

	@AfterEach
	void close() {
		this.watchdog.close();
		this.group.close();
	}

	@Test
	void theDocumentedSettingsAreTheRealOnes() throws IOException {
		assertThat(matches("docs/settings.md", "(?m)^\\| `(?!io\\.netty)([^`]+)` \\|"))
			.hasSameElementsAs(metadata().keySet()
				.stream()
				.map((key) -> key.replaceAll("^integrations\\.[^.]+", "integrations.<name>"))
				.toList());
	}

	@Test
	void everySettingHasADescriptionForTheIde() throws IOException {
		assertThat(metadata()).allSatisfy(
				(key, property) -> assertThat(property.path("description").asString("")).as(key).matches("[A-Z].*\\."));
	}

	@Test
	void theDefaultsInTheManualAndTheMetadataAreTheRealOnes() throws IOException {
		GroupDescriptor real = new EventLoopsEndpoint(List.of(this.group), this.watchdog, Map::of).group("default");
		Map<String, Object> defaults = new LinkedHashMap<>(real.settings());
		defaults.put("transport", real.transport());
		assertThat(metadata().keySet())
			.filteredOn((key) -> !key.matches("enabled|observe-only|groups|shedding.exclude|(integrations|holds).*"))
			.hasSameElementsAs(defaults.keySet());
		// These have no fixed value to compare with.
		List.of("threads", "pending-tasks.high-water-mark", "pending-tasks.max", "pending-tasks.library-packages")
			.forEach(defaults::remove);
		String manual = Files.readString(ROOT.resolve("docs/settings.md"));
		Map<String, JsonNode> metadata = metadata();
		assertThat(defaults).allSatisfy((key, value) -> {
			assertThat(manual).contains("| `" + key + "` | `" + value + "` |");
			assertThat(metadata.get(key).path("defaultValue").asString("")).isEqualTo(value.toString());
		});
	}

	@Test
	void theDocumentedMetersAreTheRealOnes() throws IOException {
		// The meters of unmanaged loops exist only once one has been found.
		EventLoopGroup other = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
		other.submit(() -> "start").syncUninterruptibly();
		await().until(() -> !this.watchdog.unmanagedPools().isEmpty());
		MeterRegistry registry = new SimpleMeterRegistry();
		new EventLoopMetrics(List.of(this.group), this.watchdog).bindTo(registry);
		other.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
		assertThat(matches("docs/monitoring.md", "`((?:eventloops|netty\\.eventexecutor)\\.[a-z.]+)`"))
			.hasSameElementsAs(registry.getMeters().stream().map((meter) -> meter.getId().getName()).toList());
	}

	@Test
	void everyFieldOfALoopIsDocumented() throws IOException {
		assertThat(matches("docs/monitoring.md", "(?m)^\\| `(\\w+)` \\|"))
			.containsAll(Stream.of(LoopDescriptor.class.getRecordComponents()).map(RecordComponent::getName).toList());
	}

	@Test
	void everyRecipeIsCodeThatATestRuns() throws IOException {
		StringBuilder tested = new StringBuilder();
		try (Stream<Path> recipes = Files.list(Path.of("src/test/java/io/eventloops/recipes"))) {
			for (Path recipe : recipes.toList()) {
				tested.append(Files.readString(recipe));
			}
		}
		assertThat(matches("docs/libraries.md", "(?s)```java(.*?)```")).isNotEmpty()
			.allSatisfy((code) -> assertThat(tested).containsIgnoringWhitespaces(code));
	}

	@Test
	void everyLinkLeadsToAFile() throws IOException {
		try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
			for (Path page : Stream.concat(Stream.of(ROOT.resolve("README.md")), docs).toList()) {
				if (page.toString().endsWith(".md")) {
					for (String link : matches(ROOT.relativize(page).toString(), "]\\((?!http|#)([^)#]+)")) {
						assertThat(page.resolveSibling(link)).as("link in %s", page).exists();
					}
				}
			}
		}
	}

	private static List<String> matches(String page, String pattern) throws IOException {
		return Pattern.compile(pattern)
			.matcher(Files.readString(ROOT.resolve(page)))
			.results()
			.map((MatchResult match) -> match.group(1))
			.toList();
	}

	private static Map<String, JsonNode> metadata() throws IOException {
		Map<String, JsonNode> properties = new LinkedHashMap<>();
		for (JsonNode property : JsonMapper.shared()
			.readTree(Files.readString(Path.of("target/classes/META-INF/spring-configuration-metadata.json")))
			.path("properties")) {
			String name = property.path("name").asString();
			if (name.startsWith("eventloops.")) {
				properties.put(name.substring("eventloops.".length()), property);
			}
		}
		return properties;
	}

}
