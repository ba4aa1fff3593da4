package io.eventloops.loop;

import java.time.Duration;
import java.util.List;
import java.util.UUID;

import io.eventloops.testing.LogCapture;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Runs a test class under paranoid leak detection, and fails it if a buffer leaked.
 */
final class NoLeaks implements BeforeAllCallback, AfterAllCallback {

	private static final String ON_PURPOSE = "leaked on purpose ";

	private ResourceLeakDetector.Level levelBefore;

	private LogCapture log;

	@Override
	public void beforeAll(ExtensionContext context) {
		this.levelBefore = ResourceLeakDetector.getLevel();
		ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
		reportLeaks();
		this.log = new LogCapture();
	}

	@Override
	public void afterAll(ExtensionContext context) {
		try (LogCapture log = this.log) {
			reportLeaks();
			List<String> leaks = log.containing("LEAK:");
			assertThat(leaks).allMatch((leak) -> leak.contains(ON_PURPOSE));
		}
		finally {
			ResourceLeakDetector.setLevel(this.levelBefore);
		}
	}

	/** Leaks a buffer and waits for its report, which shows that the detector has run. */
	private static void reportLeaks() {
		String hint = ON_PURPOSE + UUID.randomUUID();
		try (LogCapture log = new LogCapture()) {
			UnpooledByteBufAllocator.DEFAULT.directBuffer(1).touch(hint);
			OneLoop.eventually().pollInterval(Duration.ofMillis(50)).until(() -> {
				boolean reported = !log.containing(hint).isEmpty();
				System.gc();
				UnpooledByteBufAllocator.DEFAULT.directBuffer(1).release();
				return reported;
			});
		}
	}

}
