package io.eventloops.sample.drill;

import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

import io.eventloops.sample.drill.DrillController.Status;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.test.web.reactive.server.StatusAssertions;
import org.springframework.test.web.reactive.server.WebTestClient;

import static io.eventloops.sample.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

/** The client calls the controller directly; no request leaves the JVM. */
class DrillControllerTests {

	private final AtomicInteger runs = new AtomicInteger();

	private final Semaphore finish = new Semaphore(0);

	private final DrillController controller = new DrillController(Map.of("held", () -> {
		this.runs.incrementAndGet();
		this.finish.acquire();
		return "Held.";
	}, "broken", () -> {
		throw new IllegalStateException("broken on purpose");
	}));

	private final WebTestClient client = WebTestClient.bindToController(this.controller).build();

	@AfterEach
	void stoppingEndsRunningDrills() {
		this.controller.stopAll();
		awaitTheEnd();
	}

	@Test
	void pressingAgainStartsNothingUntilTheDrillHasEnded() {
		press("localhost", "held").isAccepted();
		for (int i = 0; i < 5; i++) {
			press("localhost", "held").isEqualTo(409);
		}
		this.finish.release();
		awaitTheEnd();
		assertThat(this.runs).hasValue(1);
		assertThat(this.controller.statuses()).containsEntry("held", new Status(false, "Held."));
		press("localhost", "held").isAccepted();
	}

	@Test
	void aDrillThatFailsSaysWhyAndCanBeStartedAgain() {
		press("localhost", "broken").isAccepted();
		awaitTheEnd();
		assertThat(this.controller.statuses().values()).singleElement().asString().contains("broken on purpose");
		press("localhost", "broken").isAccepted();
	}

	@ParameterizedTest
	@ValueSource(strings = { "127.0.0.1:8080", "[::1]:8080" })
	void anAddressWorksAsWellAsLocalhost(String host) {
		press(host, "held").isAccepted();
	}

	@Test
	void whatAnotherSiteCanMakeABrowserSendStartsNothing() {
		String uri = "http://localhost/drills/held";
		this.client.get().uri(uri).exchange().expectStatus().isEqualTo(405);
		this.client.post().uri(uri).exchange().expectStatus().isForbidden();
		this.client.options()
			.uri(uri)
			.header("Origin", "http://other.invalid")
			.header("Access-Control-Request-Method", "POST")
			.header("Access-Control-Request-Headers", "X-Requested-With")
			.exchange()
			.expectHeader()
			.doesNotExist("Access-Control-Allow-Origin");
		press("other.invalid", "held").isForbidden();
		assertThat(this.controller.statuses()).isEmpty();
	}

	@Test
	void anUnknownDrillIsNotFound() {
		press("localhost", "missing").isNotFound();
	}

	private void awaitTheEnd() {
		patiently().until(() -> !this.controller.statuses().containsValue(Status.RUNNING));
	}

	private StatusAssertions press(String host, String drill) {
		return this.client.post()
			.uri("http://" + host + "/drills/" + drill)
			.header("X-Requested-With", "test")
			.exchange()
			.expectStatus();
	}

}
