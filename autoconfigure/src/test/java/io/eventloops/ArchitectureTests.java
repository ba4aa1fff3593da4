package io.eventloops;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.annotation.ImportCandidates;

import static com.tngtech.archunit.core.domain.JavaModifier.FINAL;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

class ArchitectureTests {

	private static final JavaClasses SOURCE = new ClassFileImporter()
		.withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
		.importPackages("io.eventloops");

	/** What every package may use. */
	private static final String COMMON = "java.. jdk.jfr.. com.sun.management.. io.netty.. org.jspecify.. .internal ";

	private static final String MONITORING = ".loop.. .watchdog.. ";

	/** The types for users, beside auto-configurations. */
	private static final List<String> API = List.of("loop.EventLoopGroupBuilder", "loop.ManagedEventLoopGroup",
			"loop.ManagedNioEventLoopGroup", "loop.GroupSettings", "loop.Chooser", "loop.Transport", "loop.LoopMonitor",
			"loop.LoopSnapshot", "loop.LoopState", "loop.SelectorStatus", "loop.SelectorMode", "loop.LoadShedding",
			"watchdog.Watchdog", "watchdog.HoldSettings", "watchdog.RouteFinder", "watchdog.Hold", "watchdog.Culprit",
			"watchdog.Stall", "watchdog.StallSite", "watchdog.BusyConnection", "watchdog.UnmanagedPool",
			"metrics.EventLoopMetrics", "actuate.EventLoopsEndpoint", "actuate.EventLoopsHealthIndicator",
			"actuate.GroupDescriptor", "actuate.HealthDescriptor", "actuate.HoldDescriptor",
			"actuate.IntegrationStatus", "actuate.LoopDescriptor", "actuate.StallDescriptor",
			"actuate.StallSiteDescriptor", "actuate.UnmanagedPoolDescriptor", "reactor.GroupLoops",
			"autoconfigure.EventLoopGroupCustomizer", "autoconfigure.EventLoopGroups");

	/** A name that starts with a dot is below {@code io.eventloops}. */
	private static final Map<String, String> MAY_USE = Map.ofEntries(entry(".internal", ""),
			entry(".internal.selector", ""), entry(".internal.transport", ".internal.selector"),
			entry(".internal.queue", ""), entry(".internal.blockhound", "reactor.blockhound.."),
			entry(".loop..", ".internal.selector .internal.transport .internal.queue"), entry(".watchdog..", ".loop.."),
			entry(".metrics..", MONITORING + "io.micrometer.."),
			entry(".actuate..", MONITORING
					+ "org.springframework.boot.actuate.. org.springframework.boot.health.. org.springframework.util"),
			entry(".reactor..", ".loop.. reactor.. org.reactivestreams"), entry(".lettuce..", ".loop.. io.lettuce.."),
			entry(".grpc..", ".loop.. io.grpc.."), entry(".mongodb..", ".loop.. com.mongodb.."));

	static Set<String> layers() {
		return MAY_USE.keySet();
	}

	@ParameterizedTest
	@MethodSource("layers")
	void aPackageUsesOnlyWhatItMay(String name) {
		classes().that()
			.resideInAnyPackage(packages(name))
			.should()
			.onlyDependOnClassesThat()
			.resideInAnyPackage(packages(COMMON + name + " " + MAY_USE.get(name)))
			.check(SOURCE);
	}

	@Test
	void everyPackageIsInTheTable() {
		classes().should().resideInAnyPackage(packages(String.join(" ", layers()) + " .autoconfigure..")).check(SOURCE);
	}

	@Test
	void onlyTheApiAndAutoConfigurationsArePublicOutsideInternalPackages() {
		assertThat(SOURCE)
			.filteredOn((type) -> type.isTopLevelClass() && type.getModifiers().contains(PUBLIC)
					&& !type.getName().contains(".internal.") && !type.isAnnotatedWith(AutoConfiguration.class))
			.extracting((type) -> type.getName().substring("io.eventloops.".length()))
			.containsExactlyInAnyOrderElementsOf(API);
	}

	private static String[] packages(String names) {
		return Stream.of(names.strip().split(" "))
			.map((name) -> name.startsWith(".") ? "io.eventloops" + name : name)
			.toArray(String[]::new);
	}

	@Test
	void packagesHaveNoCycles() {
		slices().matching("io.eventloops.(**)").should().beFreeOfCycles().check(SOURCE);
	}

	@Test
	void nothingUsesUnsafeOrSetsASystemProperty() {
		noClasses().should()
			.dependOnClassesThat()
			.resideInAnyPackage("sun..", "jdk.internal..")
			.orShould()
			.callMethod(System.class, "setProperty", String.class, String.class)
			.check(SOURCE);
	}

	@Test
	void everyPackageIsNullMarked() {
		assertThat(SOURCE.getPackage("io.eventloops").getSubpackagesInTree())
			.filteredOn((found) -> !found.getClasses().isEmpty() && !found.isAnnotatedWith(NullMarked.class))
			.extracting(JavaPackage::getName)
			.isEmpty();
	}

	@Test
	void everyAutoConfigurationIsFinalAndListed() {
		classes().that().areAnnotatedWith(AutoConfiguration.class).should().haveModifier(FINAL).check(SOURCE);
		assertThat(ImportCandidates.load(AutoConfiguration.class, null).getCandidates()).containsAll(SOURCE.stream()
			.filter((type) -> type.isAnnotatedWith(AutoConfiguration.class))
			.map((type) -> type.getName())
			.toList());
	}

}
