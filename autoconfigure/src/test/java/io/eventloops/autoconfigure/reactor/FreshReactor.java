package io.eventloops.autoconfigure.reactor;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Keeps Reactor's JVM-wide resources from passing between tests.
 */
final class FreshReactor implements BeforeEachCallback, AfterEachCallback {

	@Override
	public void beforeEach(ExtensionContext context) {
		WebApplication.resetReactor();
	}

	@Override
	public void afterEach(ExtensionContext context) {
		WebApplication.resetReactor();
	}

}
