package io.eventloops.autoconfigure.platform;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/**
 * Turns an {@link UnsupportedPlatformException} into Boot's failure report.
 */
final class UnsupportedPlatformFailureAnalyzer extends AbstractFailureAnalyzer<UnsupportedPlatformException> {

	@Override
	protected FailureAnalysis analyze(Throwable rootFailure, UnsupportedPlatformException cause) {
		return new FailureAnalysis(cause.getMessage(),
				"Use Spring Boot 4.0 to 4.2 with the Netty 4.2 that it manages, or set eventloops.enabled=false.",
				cause);
	}

}
