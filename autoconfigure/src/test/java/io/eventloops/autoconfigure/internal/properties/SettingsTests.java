package io.eventloops.autoconfigure.internal.properties;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.eventloops.autoconfigure.EventLoopsAutoConfiguration;
import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.loop.Chooser;
import io.eventloops.loop.GroupSettings;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.SelectorMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.PropertySourceLoader;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

class SettingsTests {

	private static final String CLEAN = """
			eventloops:
			  threads: 3
			  task-slice: 500us
			  chooser: least-loaded
			  selector:
			    disable-optimization: true
			  pending-tasks:
			    high-water-mark: 50
			    library-packages: [com.acme, org.acme]
			  groups:
			    reactor-tcp:
			      pending-tasks:
			        max-wait: 1s
			""";

	private final ApplicationContextRunner runner = new ApplicationContextRunner()
		.withConfiguration(AutoConfigurations.of(EventLoopsAutoConfiguration.class));

	static Stream<PropertySource<?>> spellings() {
		return Stream.of(yaml(CLEAN.replace("\n", "\r\n")), yaml(CLEAN.replace('-', '_')), yaml("""
				eventLoops:
				  Threads: "3 "
				  taskSlice: 500US
				  chooser: leastLoaded
				  selector.disableOptimization: yes
				  pendingTasks: {highWaterMark: 50, libraryPackages: "com.acme, org.acme"}
				  stall:
				  groups:
				    reactorTcp:
				      pendingTasks.maxWait: PT1S
				"""), load(new PropertiesPropertySourceLoader(), """
				slice=500us
				eventloops.threads=3 \r
				eventloops.taskSlice=${slice}\r
				eventloops.chooser=LEAST_LOADED\r
				eventloops.selector.disable-optimization=TRUE\r
				eventloops.pending-tasks.high-water-mark=50\r
				eventloops.pending-tasks.library-packages[0]=com.acme\r
				eventloops.pending-tasks.library-packages[1]=org.acme\r
				eventloops.groups.Reactor-Tcp.pending-tasks.max-wait=1000ms\r
				"""),
				variables("EVENTLOOPS_THREADS=3\r", "EVENTLOOPS_TASKSLICE=500us\r", "EVENTLOOPS_CHOOSER=least-loaded\r",
						"EVENTLOOPS_SELECTOR_DISABLEOPTIMIZATION=true\r", "EVENTLOOPS_PENDINGTASKS_HIGHWATERMARK=50",
						"EVENTLOOPS_PENDINGTASKS_LIBRARYPACKAGES_0=com.acme",
						"EVENTLOOPS_PENDINGTASKS_LIBRARYPACKAGES_1=org.acme",
						"EVENTLOOPS_GROUPS_REACTORTCP_PENDINGTASKS_MAXWAIT=1s", "EVENTLOOPS_SERVICE_HOST=service",
						"EVENTLOOPS_PORT_8080_TCP_PROTO=tcp"),
				variables("EVENTLOOPS_THREADS=3", "EVENTLOOPS_TASK_SLICE=500us", "EVENTLOOPS_CHOOSER=LEAST_LOADED",
						"EVENTLOOPS_SELECTOR_DISABLE_OPTIMIZATION=true", "EVENTLOOPS_PENDING_TASKS_HIGH_WATER_MARK=50",
						"EVENTLOOPS_PENDING_TASKS_LIBRARY_PACKAGES=com.acme,org.acme",
						"EVENTLOOPS_GROUPS_REACTOR_TCP_PENDING_TASKS_MAX_WAIT=1s"));
	}

	@ParameterizedTest
	@MethodSource("spellings")
	void settingsAsUsersTypeThemGiveTheSameGroups(PropertySource<?> typed) {
		assertThat(settings(typed)).isEqualTo(settings(yaml(CLEAN)));
	}

	@Test
	void aNamedGroupInheritsWhatItDoesNotSet() {
		List<GroupSettings> groups = settings(yaml(CLEAN));
		assertThat(groups).extracting(GroupSettings::name).containsExactly("default", "reactor-tcp");
		assertThat(groups).extracting((group) -> group.pendingTasks().maxWait())
			.containsExactly(Duration.ofMillis(10), Duration.ofSeconds(1));
		assertThat(groups).allSatisfy((group) -> {
			assertThat(group.threads()).isEqualTo(3);
			assertThat(group.taskSlice()).isEqualTo(Duration.ofNanos(500_000));
			assertThat(group.chooser()).isEqualTo(Chooser.LEAST_LOADED);
			assertThat(group.selector().disableOptimization()).isTrue();
			assertThat(group.pendingTasks().highWaterMark()).isEqualTo(50);
			assertThat(group.pendingTasks().libraryPackages()).contains("io.netty", "com.acme", "org.acme");
		});
	}

	@Test
	void settingsOfNoGroupAreBoundWithTheirDefaults() {
		with(yaml("eventloops.shedding.exclude: [/a, /b/**]"), variables("EVENTLOOPS_HOLDS_PACKAGES_0=com.acme"))
			.run((context) -> {
				EventLoopsProperties properties = context.getBean(GroupRegistry.class).properties();
				assertThat(properties.holds())
					.isEqualTo(new EventLoopsProperties.Holds(true, Duration.ofMillis(5), List.of("com.acme")));
				assertThat(properties.shedding())
					.isEqualTo(new EventLoopsProperties.Shedding(false, Duration.ofMillis(30), List.of("/a", "/b/**")));
			});
	}

	@Test
	void aGroupNeedsNothingButItsName() {
		assertThat(settings(yaml("eventloops.groups:\n  first:\n  second: {}\n"))).extracting(GroupSettings::name)
			.containsExactly("default", "first", "second");
	}

	@Test
	void aVariableOverridesTheGroupOfTheFile() {
		assertThat(settings(variables("EVENTLOOPS_GROUPS_BULKLOAD_THREADS=7"),
				yaml("eventloops.groups.bulk-load.threads: 1")))
			.filteredOn((group) -> !group.name().equals("default"))
			.singleElement()
			.matches((group) -> group.name().equals("bulk-load") && group.threads() == 7);
	}

	@Test
	void twoContextsEachGetWhatTheyAskedFor() {
		this.runner.withPropertyValues("eventloops.selector.disable-optimization=true")
			.run((plain) -> this.runner.run((optimized) -> {
				assertThat(modeOfARunningLoop(plain.getBean(ManagedEventLoopGroup.class)))
					.isEqualTo(SelectorMode.PLAIN);
				assertThat(modeOfARunningLoop(optimized.getBean(ManagedEventLoopGroup.class)))
					.isNotEqualTo(SelectorMode.PLAIN);
			}));
	}

	@Test
	void nettysSystemPropertiesApplyWhereTheFileIsSilent() {
		ApplicationContextRunner netty = this.runner.withSystemProperties("io.netty.noKeySetOptimization=true",
				"io.netty.selectorAutoRebuildThreshold=2", "io.netty.eventLoop.maxPendingTasks=77");
		netty.run((context) -> {
			GroupSettings settings = context.getBean(ManagedEventLoopGroup.class).settings();
			assertThat(settings.selector()).isEqualTo(new GroupSettings.Selector(true, 0));
			assertThat(settings.pendingTasks().max()).isEqualTo(77);
		});
		netty
			.withPropertyValues("eventloops.selector.disable-optimization=false",
					"eventloops.selector.rebuild-threshold=9", "eventloops.pending-tasks.max=5")
			.run((context) -> {
				GroupSettings settings = context.getBean(ManagedEventLoopGroup.class).settings();
				assertThat(settings.selector()).isEqualTo(new GroupSettings.Selector(false, 9));
				assertThat(settings.pendingTasks().max()).isEqualTo(5);
			});
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			threads                      | 0           | 1 to 1024
			threads                      | 100000      | 1 to 1024
			threads                      | 2.5         | a whole number
			threads                      | many        | a whole number
			thread                       | 4           | threads, transport, selector.disable-optimization
			enabled                      | maybe       | true or false
			transport                    | epoll       | named group
			task-slice                   | 250         | with a unit
			task-slice                   | -1ms        | 1us to 1s
			idle-spin                    | 20ms        | 0s to 1ms
			stall.threshold              | 1.5s        | with a unit
			shutdown.timeout             | 15          | with a unit
			shutdown.quiet-period        | 20s         | shutdown.timeout
			chooser                      | random      | round-robin, least-loaded
			pending-tasks                | 100         | pending-tasks.max
			pending-tasks.max            | 0           | from 1
			pending-tasks.max            | 99999999999 | 2147483647
			pending.tasks.max            | 100         | Write eventloops.pending-tasks.max
			selector.rebuild-threshold   | -1          | never rebuild
			observe-only                 | maybe       | true or false
			holds.threshold              | 5           | with a unit
			holds.threshold              | 10us        | from 1ms
			holds.packages               | com.*       | without wildcards
			shedding.target              | 0s          | from 1ms
			groups.ingest.threads        | -2          | 1 to 1024
			groups.ingest.treads         | 2           | Allowed under eventloops.groups.ingest: threads
			groups.ingest.transport      | uring       | nio, epoll, io-uring, kqueue
			groups.ingest.transport      | kqueue      | netty-transport-native-kqueue
			groups.default.transport     | epoll       | named group
			integrations.lettuce.group   | nowhere     | no such group
			integrations.lettuce.enabled | of          | true or false
			integrations.redis.enabled   | false       | integrations.lettuce.enabled
			""")
	void aBadSettingStopsStartUpWithPropertyValueAndWhatIsAllowed(String key, String value, String allowed) {
		InvalidConfigurationPropertyValueException failure = failure(yaml("eventloops." + key + ": " + value));
		assertThat(failure.getName()).isEqualTo("eventloops." + key);
		assertThat(failure.getValue()).hasToString(value);
		assertThat(failure.getReason()).contains(allowed);
	}

	@Test
	void aHighWaterMarkAboveItsMaximumIsRefused() {
		assertThat(failure(yaml("eventloops.pending-tasks: {max: 10, high-water-mark: 11}")).getReason())
			.contains("which is 10");
	}

	@Test
	void aGroupNameThatIsNoPlainWordIsRefused() {
		assertThat(failure(yaml("eventloops.groups:\n  '[<b>x</b>]': {threads: 1}")).getReason())
			.contains("letters, digits and dashes");
	}

	@ParameterizedTest
	@CsvSource({ "EVENTLOOPS_THRAEDS=2, no such setting", "EVENT_LOOPS_THREADS=2, EVENTLOOPS_THREADS",
			"EVENTLOOPS_PENDINGTASKS_MAX_WAIT=1s, EVENTLOOPS_PENDINGTASKS_MAXWAIT",
			"EVENTLOOPS_THREAD=2, no such setting", "EVENTLOOPS_STALL_TRESHOLD=1s, stall.threshold",
			"EVENTLOOPS_INTEGRATIONS_REDIS_ENABLED=false, integrations.lettuce.enabled",
			"EVENTLOOPS_GROUPS_BULK_LOAD_TREADS=2, under eventloops.groups.bulk-load" })
	void aVariableThatNothingWouldReadIsRefused(String variable, String advice) {
		assertThat(failure(variables(variable)).getReason()).contains(advice);
	}

	@Test
	void variablesThatResembleNoSettingAreSomebodyElses() {
		assertThat(settings(variables("EVENTLOOPS=1", "EVENTLOOPS_NAME=/web/eventloops", "EVENTLOOPS_ENV_THREADS=9",
				"EVENTLOOPS_ENV_EVENTLOOPS_THREADS=9", "EVENTLOOPS_PASSWORD=secret", "EVENT_LOOPS_URL=url",
				"EVENTLOOPS_1_NAME=first", "EVENTLOOPS_GROUPS_SERVICE_HOST=host", "EVENTLOOPS_GROUPS_PORT_80_TCP=tcp",
				"EVENTLOOPS_HOLDS_PORT=80")))
			.isEqualTo(settings());
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void theFailureIsShownAsBootsReport(CapturedOutput output) {
		assertThatException().isThrownBy(
				() -> new SpringApplicationBuilder(EventLoopsAutoConfiguration.class).web(WebApplicationType.NONE)
					.run("--eventloops.task-slice=250"));
		assertThat(output).contains("APPLICATION FAILED TO START",
				"Invalid value '250' for configuration property 'eventloops.task-slice'", "such as 250us");
	}

	private static SelectorMode modeOfARunningLoop(ManagedEventLoopGroup group) {
		group.iterator().next().submit(() -> "start").syncUninterruptibly();
		return group.monitors().get(0).snapshot().selector().mode();
	}

	private List<GroupSettings> settings(PropertySource<?>... sources) {
		AtomicReference<List<GroupSettings>> settings = new AtomicReference<>();
		with(sources).run((context) -> settings
			.set(context.getBean(GroupRegistry.class).all().stream().map(ManagedEventLoopGroup::settings).toList()));
		return settings.get();
	}

	private InvalidConfigurationPropertyValueException failure(PropertySource<?> source) {
		AtomicReference<Throwable> failure = new AtomicReference<>();
		with(source).run((context) -> failure.set(context.getStartupFailure()));
		return Stream.iterate(failure.get(), (cause) -> cause != null, Throwable::getCause)
			.filter(InvalidConfigurationPropertyValueException.class::isInstance)
			.map(InvalidConfigurationPropertyValueException.class::cast)
			.findFirst()
			.orElseThrow(() -> new AssertionError("Not refused as an invalid value", failure.get()));
	}

	private ApplicationContextRunner with(PropertySource<?>... sources) {
		return this.runner.withInitializer(
				(context) -> Stream.of(sources).forEach(context.getEnvironment().getPropertySources()::addLast));
	}

	private static PropertySource<?> yaml(String text) {
		return load(new YamlPropertySourceLoader(), text);
	}

	private static PropertySource<?> load(PropertySourceLoader loader, String text) {
		try {
			return loader.load("file", new ByteArrayResource(text.getBytes(StandardCharsets.UTF_8))).get(0);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private static PropertySource<?> variables(String... assignments) {
		Map<String, Object> variables = Stream.of(assignments)
			.map((assignment) -> assignment.split("=", 2))
			.collect(Collectors.toMap((pair) -> pair[0], (pair) -> pair[1]));
		return new SystemEnvironmentPropertySource("test-systemEnvironment", variables);
	}

}
