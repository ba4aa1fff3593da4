package io.eventloops.testing;

import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;

/**
 * Keeps Boot's MongoDB client, which would dial its default port at once, out of the test
 * applications that name no server.
 */
class NoMongoWithoutUri implements AutoConfigurationImportFilter, EnvironmentAware {

	private boolean hasUri;

	@Override
	public void setEnvironment(Environment environment) {
		this.hasUri = environment.containsProperty("spring.mongodb.uri");
	}

	@Override
	public boolean[] match(String[] classes, AutoConfigurationMetadata metadata) {
		boolean[] matches = new boolean[classes.length];
		for (int i = 0; i < classes.length; i++) {
			matches[i] = this.hasUri || classes[i] == null
					|| !classes[i].startsWith("org.springframework.boot.mongodb.");
		}
		return matches;
	}

}
