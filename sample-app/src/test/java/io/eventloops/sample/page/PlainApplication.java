package io.eventloops.sample.page;

import java.net.URI;

import io.eventloops.sample.testing.Browser;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * An application with nothing but the starter and Spring Security on its defaults. It
 * exposes the page and no other endpoint.
 */
@EnableAutoConfiguration(excludeName = {
		"org.springframework.boot.tomcat.autoconfigure.reactive.TomcatReactiveWebServerAutoConfiguration",
		"org.springframework.boot.tomcat.autoconfigure.actuate.web.server.TomcatReactiveManagementContextAutoConfiguration" })
final class PlainApplication {

	private static final String PASSWORD = "only-for-this-test";

	private PlainApplication() {
	}

	static ConfigurableApplicationContext start(WebApplicationType type, String... settings) {
		return new SpringApplicationBuilder(PlainApplication.class).web(type)
			.properties("spring.config.name=none", "spring.main.banner-mode=off", "logging.level.root=error",
					"server.address=127.0.0.1", "server.port=0", "server.shutdown=immediate",
					"spring.security.user.password=" + PASSWORD,
					"management.endpoints.web.exposure.include=eventloopsui")
			.properties(settings)
			.run();
	}

	/** Opens the page, is sent to Spring Security's form, and is sent back. */
	static void signIn(Browser browser, URI page) throws Exception {
		browser.forgetCookies();
		browser.open(page);
		browser.type("#username", "user");
		browser.type("#password", PASSWORD + Browser.ENTER);
		browser.awaitShown("#connection", "Live");
	}

	/** Returns an address on the port that Actuator has. */
	static URI uri(ConfigurableApplicationContext context, String path) {
		return URI.create(context.getEnvironment()
			.resolveRequiredPlaceholders("http://127.0.0.1:${local.management.port:${local.server.port}}" + path));
	}

}
