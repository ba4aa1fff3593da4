package io.eventloops.watchdog;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

import io.eventloops.testing.LogCapture;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class StallHistoryTests {

	private final StallHistory history = new StallHistory();

	@Test
	void theTableIsBoundedAndKeepsWhatStalledLast() {
		for (int i = 0; i < 200; i++) {
			this.history.ended(stall("loop", "once" + i, 1));
			this.history.ended(stall("loop", "often", i));
		}
		assertThat(this.history.sites()).hasSize(StallHistory.MAX_SITES).first().satisfies((site) -> {
			assertThat(site.count()).isEqualTo(200);
			assertThat(site.longest()).isEqualTo(Duration.ofMillis(199));
			assertThat(site.total()).isEqualTo(Duration.ofMillis(199 * 200 / 2));
		});
	}

	@Test
	void loopsStuckInTheSamePlaceAreOneWarning() {
		try (LogCapture log = new LogCapture()) {
			this.history.began(stall("first", "shared", 1));
			this.history.began(stall("second", "shared", 1));
			this.history.ended(stall("second", "shared", 2));
			this.history.ended(stall("first", "shared", 3));
			assertThat(log.containing("in shared")).satisfiesExactly(
					(line) -> assertThat(line).startsWith("WARN first"),
					(line) -> assertThat(line).startsWith("INFO first has recovered after 3 ms"));
		}
	}

	private static Stall stall(String loop, String frame, int millis) {
		return new Stall(loop, Instant.EPOCH, Duration.ofMillis(millis), frame, List.of(frame), null, null);
	}

}
