package io.eventloops.watchdog;

import java.time.Duration;
import java.util.List;

import io.eventloops.testing.LogCapture;
import io.eventloops.watchdog.Culprit.Kind;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class HoldTableTests {

	private final HoldTable table = new HoldTable();

	private final WatchedGroup group = new WatchedGroup("group", false);

	@Test
	void manySmallCulpritsNeitherPushOutALargeOneNorKeepOutANewOne() {
		add("large", 100);
		for (int i = 0; i < 100_000; i++) {
			add("small" + i, 5);
			if (i > 50_000 && i % 1000 == 0) {
				add("late", 8);
			}
		}
		assertThat(frames()).hasSize(HoldTable.SHOWN).startsWith("late", "large");
	}

	@Test
	void recentTimeCountsInFullAndAFixedFaultSinksAndGoes() {
		add("fixed", 1000);
		this.table.fade();
		assertThat(this.table.longestFirst().get(0).total()).isEqualTo(Duration.ofSeconds(1));
		for (int i = 0; i < 3; i++) {
			add("ongoing", 100);
			this.table.fade();
		}
		assertThat(frames()).containsExactly("ongoing", "fixed");
		for (int i = 0; i < 20; i++) {
			this.table.fade();
		}
		assertThat(frames()).isEmpty();
		assertThat(this.group.heldNanos).hasValue(Duration.ofMillis(1300).toNanos());
	}

	@Test
	void aRowShowsTheCallThatTookMostOfItsTime() {
		for (int i = 0; i < 10; i++) {
			this.table.add(this.group, sample("line", null, Kind.IO), 30, 30, true);
			this.table.add(this.group, sample("line", null, Kind.COMPUTING), 20, 20, true);
		}
		assertThat(this.table.longestFirst()).singleElement()
			.satisfies((hold) -> assertThat(hold.culprit().kind()).isEqualTo(Kind.IO));
	}

	@Test
	void oneLineOnTwoRoutesIsTwoRows() {
		this.table.add(this.group, sample("line", "GET /a", Kind.IO), 2, 2, true);
		this.table.add(this.group, sample("line", "GET /b", Kind.IO), 1, 1, true);
		assertThat(this.table.longestFirst()).extracting((hold) -> hold.culprit().route())
			.containsExactly("GET /a", "GET /b");
	}

	@Test
	void onlyHoldsThatRepeatAreLoggedAndAtABoundedRate() {
		FindingsLog findingsLog = new FindingsLog();
		try (LogCapture log = new LogCapture()) {
			add("loadingClasses", 100_000);
			for (int top = 1; top < 20; top++) {
				for (int i = 0; i < 5; i++) {
					add("forged\nERROR " + top, top);
				}
				this.table.logNewTop(findingsLog);
				this.table.logNewTop(findingsLog);
			}
			assertThat(log.containing("loadingClasses")).isEmpty();
			assertThat(log.containing("by forged?ERROR")).hasSize(FindingsLog.HOLD_BURST).doesNotHaveDuplicates();
		}
	}

	private void add(String frame, int millis) {
		long nanos = Duration.ofMillis(millis).toNanos();
		this.table.add(this.group, sample(frame, null, Kind.IO), nanos, nanos, true);
	}

	private static Culprit sample(String frame, String route, Kind kind) {
		return new Culprit(frame, route, "call", kind, List.of(frame), null, null);
	}

	private List<String> frames() {
		return this.table.longestFirst().stream().map((hold) -> hold.culprit().frame()).toList();
	}

}
