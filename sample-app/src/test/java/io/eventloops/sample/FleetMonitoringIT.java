package io.eventloops.sample;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

import io.eventloops.sample.testing.ChildProcess;
import io.eventloops.sample.testing.RunningSample;
import io.eventloops.testing.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import static io.eventloops.sample.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

class FleetMonitoringIT {

	private static final Path DOCS = Path.of("..", "docs");

	private static final Path RULES = DOCS.resolve("alert-rules.yml");

	private static final Path RULE_TESTS = DOCS.resolve("alert-rules.test.yml");

	private static final Path DASHBOARD = DOCS.resolve("grafana-dashboard.json");

	/**
	 * A name with an underscore that is no function and no variable, and its matchers.
	 */
	private static final Pattern SERIES = Pattern.compile("(?<![\\w$])([a-z]+_\\w++)(?!\\()(\\{[^}]*})?");

	private static final Pattern MATCHER = Pattern.compile("(\\w+)(=~?)(\"[^\"]*\")");

	@Test
	void theAlertRulesAreValidAndEachPassesItsTest() throws IOException {
		assertThat(promtool("check", RULES)).contains("SUCCESS");
		assertThat(promtool("test", RULE_TESTS)).contains("SUCCESS");
		assertThat(values(RULE_TESTS, "alertname")).isNotEmpty().isEqualTo(values(RULES, "alert"));
	}

	@Test
	void theDashboardsQueriesAreValid(@TempDir Path directory) throws IOException {
		List<Map<String, String>> rules = values(DASHBOARD, "expr").stream()
			.map((query) -> Map.of("record", "panel" + Integer.toHexString(query.hashCode()), "expr",
					query.replaceAll("\\$__\\w+", "5m")))
			.toList();
		Path file = directory.resolve("dashboard.yml");
		JsonMapper.shared().writeValue(file, Map.of("groups", List.of(Map.of("name", "dashboard", "rules", rules))));
		assertThat(promtool("check", file)).contains("SUCCESS: " + rules.size() + " rules found");
	}

	@Test
	void everySeriesOfTheRulesAndTheDashboardIsInARealScrape() throws Exception {
		List<String> queries = new ArrayList<>(values(RULES, "expr"));
		queries.addAll(values(DASHBOARD, "expr"));
		values(DASHBOARD, "query").stream().filter((query) -> query.startsWith("label_values")).forEach(queries::add);
		// WebFlux keeps its own loops, so that there is an unmanaged pool.
		try (RunningSample sample = RunningSample.start("--eventloops.integrations.reactor-http.enabled=false")) {
			List<String> scrape = patiently()
				.until(() -> sample.get("/actuator/prometheus").body(),
						(body) -> body.contains("eventloops_unmanaged_held"))
				.lines()
				.toList();
			assertThat(queries).hasSizeGreaterThan(20)
				.allSatisfy((query) -> assertThat(SERIES.matcher(query).results()).as(query)
					.isNotEmpty()
					.allSatisfy((series) -> assertThat(scrape.stream().anyMatch((line) -> isOf(series, line)))
						.as(series.group())
						.isTrue()));
		}
	}

	/** Prometheus adds the labels job and instance itself. */
	private static boolean isOf(MatchResult series, String line) {
		return line.startsWith(series.group(1) + "{") && MATCHER.matcher(series.group())
			.results()
			.filter((matcher) -> !List.of("job", "instance").contains(matcher.group(1)))
			.allMatch((matcher) -> line
				.contains(matcher.group(1) + "=" + (matcher.group(2).equals("=") ? matcher.group(3) : "")));
	}

	/** Finds a key at any depth of a YAML or JSON file. */
	private static List<String> values(Path file, String key) throws IOException {
		JsonNode tree = JsonMapper.shared().valueToTree(new Yaml().load(Files.readString(file)));
		return tree.findValuesAsString(key);
	}

	private static String promtool(String command, Path file) throws IOException {
		return ChildProcess.run(Programs.require("promtool").toString(), command, "rules", file.toString());
	}

}
