package io.eventloops.sample;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;

import io.eventloops.sample.testing.Browser;
import io.eventloops.sample.testing.RunningSample;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import static io.eventloops.sample.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * The sample's drills, as the starter's page shows them in the frame below the buttons.
 */
class LiveViewIT {

	private static final String SERVER = ".group[data-key=default]";

	@TempDir
	static Path profile;

	@AutoClose
	private static Browser browser;

	@AutoClose
	private static RunningSample sample;

	@BeforeAll
	static void start() throws Exception {
		browser = new Browser(profile);
		sample = RunningSample.start();
	}

	@BeforeEach
	void openThePage() throws Exception {
		open(sample.uri("/"));
	}

	@Test
	void aShortHoldIsShownWithItsLineAndItsRoute() throws Exception {
		press("hold");
		browser.awaitShown("#holds [data-key*=queryPrice]", "HoldDrill.queryPrice", "HoldDrill.java:",
				"GET /prices/{id}", "sleeping", "Thread.sleep", "on web");
	}

	@Test
	void aStallIsShownWithItsLine() throws Exception {
		press("stall");
		browser.awaitShown("#stalls", "StallDrill.blockTheLoop", "1 stall here");
	}

	@Test
	void aFloodShowsItsLimitsWaitsAndRefusalsAndSaysHowItEnded() throws Exception {
		press("flood");
		browser.awaitShown(SERVER + " .limits", "High-water mark 20,000", "max 50,000");
		patiently().untilAsserted(
				() -> assertThat(browser.shown(SERVER)).containsPattern("[1-9][\\d,]* waits? · [1-9][\\d,]* refused"));
		assertThat(browser.texts(SERVER + " [data-key=pendingTasks] .limit[d^=M]")).as("lines at the limits")
			.hasSize(4);
		browser.leaveFrame();
		browser.awaitShown("#notice", "tasks were refused");
	}

	@Test
	void anOverloadShowsAsSheddingWhileHealthStaysUp() throws Exception {
		// A starved browser can miss a drill, so it gets another.
		patiently().pollInterval(Duration.ofMillis(500)).until(() -> {
			press("overload");
			return browser.shown("#headline").contains("UP · eventloop-web-0 shedding");
		});
		browser.awaitShown("#eventloop-web-0", "shed");
		browser.leaveFrame();
		browser.awaitShown("#notice", "calls of /report");
		assertThat(browser.shown("#notice")).containsPattern("[1-9]\\d* were refused");
	}

	@Test
	void trafficShowsItsConnectionsAndKeepsItsButtonBusy() throws Exception {
		press("traffic");
		browser.awaitShown(SERVER, "working");
		browser.click(SERVER + " summary");
		browser.awaitShown(SERVER + " .connections", "127.0.0.1:" + sample.port(), "events/s");
		browser.leaveFrame();
		assertThat(browser.texts("[data-drill=traffic][aria-disabled=true]")).hasSize(1);
	}

	@Test
	void anOutageIsShownAndLeavesAGapButNoNoticeAndNoBusyButton() throws Exception {
		URI page;
		try (RunningSample first = RunningSample.start()) {
			page = first.uri("/");
			open(page);
			press("traffic");
		}
		browser.awaitShown("#connection", "Disconnected");
		assertThat(browser.shown("#outage")).containsPattern("What you see is from \\d\\d:\\d\\d:\\d\\d");
		assertThat(browser.shown("#verdict")).isEqualTo("Health was UP");
		press("stall");
		browser.leaveFrame();
		browser.awaitShown("#notice", "does not answer");
		try (RunningSample second = RunningSample.startOn(page.getPort())) {
			assertThat(second.uri("/")).isEqualTo(page);
			patiently().until(() -> browser.texts("#notice").contains(""));
			assertThat(browser.texts("[aria-disabled=true]")).isEmpty();
			browser.enterFrame();
			browser.awaitShown("#connection", "Live");
			assertThat(browser.shown("#outage")).isEmpty();
			assertThat(browser.run("return document.querySelector('.curve').getAttribute('d')").asString())
				.as("a curve in separate pieces")
				.matches("M.+M.+");
		}
	}

	private static void open(URI page) throws Exception {
		browser.open(page);
		browser.enterFrame();
		browser.awaitShown("#connection", "Live");
	}

	private static void press(String drill) throws Exception {
		browser.leaveFrame();
		browser.click("[data-drill=" + drill + "]");
		browser.enterFrame();
	}

}
