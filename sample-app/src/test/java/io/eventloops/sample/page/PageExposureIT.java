package io.eventloops.sample.page;

import java.net.URI;
import java.nio.file.Path;

import io.eventloops.sample.testing.Browser;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;

import static org.assertj.core.api.Assertions.assertThat;

class PageExposureIT {

	private static final String MOVED = "management.endpoints.web.base-path=/ops"
			+ " management.endpoints.web.path-mapping.eventloopsui=netty/loops spring.jackson.property-naming-strategy=SNAKE_CASE";

	private static final String OWN_PORT = "management.server.port=0 management.server.address=127.0.0.1"
			+ " management.server.base-path=/admin";

	@TempDir
	static Path profile;

	@AutoClose
	private static Browser browser;

	@BeforeAll
	static void start() throws Exception {
		browser = new Browser(profile);
	}

	@ParameterizedTest
	@CsvSource({ "REACTIVE, /shop/ops/netty/loops, spring.webflux.base-path=/shop " + MOVED,
			"SERVLET, /shop/ops/netty/loops, server.servlet.context-path=/shop " + MOVED,
			"REACTIVE, /admin/actuator/eventloopsui, " + OWN_PORT,
			"SERVLET, /admin/eventloopsui, management.endpoints.web.base-path=/ " + OWN_PORT })
	void worksBehindSpringSecurityAndLoadsOnlyWhatIsBelowItsOwnPath(WebApplicationType type, String path,
			String settings) throws Exception {
		try (ConfigurableApplicationContext context = PlainApplication.start(type, settings.split(" "))) {
			URI page = PlainApplication.uri(context, path);
			PlainApplication.signIn(browser, page);
			browser.complaints();
			browser.open(page);
			browser.awaitShown("#health", "Health is UP");
			assertThat(browser.shown("#groups")).contains("eventloop-default-0").doesNotContain("NaN", "undefined");
			assertThat(browser.run("return document.querySelector('img').naturalWidth").asInt()).isPositive();
			assertThat(browser.run("return getComputedStyle(document.body).margin").asString()).isEqualTo("0px");
			assertThat(browser.run("return performance.getEntriesByType('resource').map((file) => file.name)"))
				.isNotEmpty()
				.allSatisfy((file) -> assertThat(file.asString()).startsWith(page + "/"));
			assertThat(browser.complaints()).isEmpty();
			assertThat(status(page + "/missing.js")).isEqualTo(404);
			assertThat(status(page + "/page.html")).isEqualTo(404);

			browser.forgetCookies();
			browser.awaitShown("#outage", "no longer signed in");
			browser.open(URI.create("about:blank"));
		}
	}

	private static int status(String url) throws Exception {
		return browser.run("return fetch(arguments[0]).then((response) => response.status)", url).asInt();
	}

}
