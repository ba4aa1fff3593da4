package io.eventloops;

import java.util.stream.Stream;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.annotation.ImportCandidates;

import static com.tngtech.archunit.core.domain.JavaModifier.FINAL;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

class ArchitectureTests {

	private static final JavaClasses SOURCE = new ClassFileImporter()
		.withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
		.importPackages("io.eventloops");

	private static final String CORE = "io.eventloops.selector io.eventloops.loop io.eventloops.watchdog ";

	@ParameterizedTest
	@CsvSource({ "selector, ''", "loop, io.eventloops.selector", "watchdog, io.eventloops.selector io.eventloops.loop",
			"metrics, " + CORE + "io.micrometer",
			"actuate, " + CORE
					+ "org.springframework.boot.actuate org.springframework.boot.health org.springframework.util",
			"reactor, " + CORE + "reactor org.reactivestreams", "lettuce, " + CORE + "io.lettuce",
			"grpc, " + CORE + "io.grpc" })
	void aPackageUsesOnlyWhatItMay(String name, String allowed) {
		String[] packages = Stream
			.of(("java jdk.jfr jdk.net io.netty org.jspecify io.eventloops." + name + " " + allowed).strip().split(" "))
			.map((prefix) -> prefix + "..")
			.toArray(String[]::new);
		classes().that()
			.resideInAPackage("io.eventloops." + name + "..")
			.should()
			.onlyDependOnClassesThat()
			.resideInAnyPackage(packages)
			.check(SOURCE);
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
