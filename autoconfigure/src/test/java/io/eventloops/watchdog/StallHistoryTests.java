package io.eventloops.watchdog;

import java.time.Duration;
import java.util.List;

import io.eventloops.testing.LogCapture;
import io.eventloops.watchdog.Culprit.Kind;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class StallHistoryTests {

	private static final long MILLIS = 1_000_000;

	private final Findings findings = new Findings(HoldSettings.DEFAULTS);

	@Test
	void theTableIsBoundedAndKeepsWhatStalledLongest() {
		for (int i = 0; i < 200; i++) {
			stall("loop", "often(A.java:1)", i).ended(0);
		}
		for (int i = 0; i < 200; i++) {
			stall("loop", "once" + i + "(A.java:1)", 1).ended(0);
		}
		assertThat(this.findings.stalls().sites()).hasSize(StallHistory.MAX_SITES).first().satisfies((site) -> {
			assertThat(site.count()).isEqualTo(200);
			assertThat(site.longest()).isEqualTo(Duration.ofMillis(199));
			assertThat(site.total()).isEqualTo(Duration.ofMillis(199 * 200 / 2));
		});
	}

	@Test
	void loopsStuckInTheSamePlaceAreOneWarning() {
		try (LogCapture log = new LogCapture()) {
			SampledWork first = stall("first", "shared(A.java:1)", 1);
			stall("second", "shared(A.java:1)", 2).ended(0);
			first.stalledFor(3 * MILLIS);
			first.ended(0);
			assertThat(log.containing("in shared")).satisfiesExactly(
					(line) -> assertThat(line).startsWith("WARN first"),
					(line) -> assertThat(line).startsWith("INFO first has recovered after 3 ms"));
		}
	}

	@Test
	void stallsInEverNewPlacesDoNotFloodTheLog() {
		try (LogCapture log = new LogCapture()) {
			for (int i = 0; i < 1000; i++) {
				stall("loop", "serializer" + i + "(A.java:1)", 20).ended(0);
			}
			assertThat(log.containing("in serializer")).hasSize(2 * FindingsLog.STALL_BURST);
		}
	}

	@Test
	void aStallNamesTheMethodThatTookMostOfItOverAllItsLines() {
		SampledWork work = stall("loop", "first(A.java:1)", 0);
		work.add(1300, 0);
		for (int line = 2; line < 7; line++) {
			work.sampled(culprit("second(A.java:" + line + ")"));
			work.add(1000 + line, 0);
		}
		work.stalledFor(6300);
		assertThat(work.stall().frame()).isEqualTo("second(A.java:6)");
	}

	private SampledWork stall(String loop, String frame, int millis) {
		SampledWork work = new SampledWork(loop, new WatchedGroup("group", false), this.findings, culprit(frame));
		work.stalledFor(millis * MILLIS);
		return work;
	}

	static Culprit culprit(String frame) {
		return new Culprit(frame, null, "java.lang.Thread.sleep", Kind.SLEEPING, List.of(frame), null, null);
	}

}
