package io.eventloops.sample;

import java.nio.file.Path;

import io.eventloops.sample.testing.Browser;
import io.eventloops.sample.testing.RunningSample;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import static io.eventloops.sample.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

class LiveViewIT {

	private static final String SERVER_LOOPS = "tbody[data-key=default] .loop";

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
		browser.open(sample.uri("/"));
		patiently().until(() -> browser.texts("#connection").contains("Live"));
	}

	@Test
	void drawsEachLoopWithItsModeAndThreePlotsFromItsOwnFilesAlone() throws Exception {
		assertThat(browser.texts(SERVER_LOOPS + " .name")).containsExactly("eventloop-default-0", "eventloop-default-1",
				"eventloop-default-2", "eventloop-default-3");
		assertThat(browser.texts(SERVER_LOOPS + " .mode")).containsOnly("instrumented");
		assertThat(browser.texts(SERVER_LOOPS + " polyline[points]")).hasSize(12);
		assertThat(browser.texts(".group .name")).contains("default", "web", "clients");
		assertThat(browser.run("return performance.getEntriesByType('resource').map((file) => file.name)")).isNotEmpty()
			.allSatisfy((file) -> assertThat(file.asString()).startsWith(sample.uri("/").toString()));
		assertThat(browser.complaints()).isEmpty();
	}

	@Test
	void showsAStallWhileItLastsAndThenKeepsItsStack() throws Exception {
		pressUntilSeen("stall", "return document.querySelector('.ongoing') !== null"
				+ " && document.querySelector('.loop[data-state=stalled]') !== null");
		patiently().until(() -> browser.texts(".ongoing").isEmpty() && !browser.texts("#stalls .frame").isEmpty());
		assertThat(browser.texts("#stalls .frame")).anyMatch((frame) -> frame.contains("StallDrill.blockTheLoop"));
		assertThat(browser.texts("#stalls .stack")).anyMatch((stack) -> stack.contains("java.lang.Thread.sleep"));
		browser.click("#stalls summary");
		String drawn = plot();
		patiently().until(() -> !plot().equals(drawn));
		assertThat(browser.texts("#stalls details[open]")).hasSize(1);
	}

	@Test
	void showsTheQueueOfAFloodedLoop() {
		pressUntilSeen("flood", "return [...document.querySelectorAll('td[data-measure=pendingTasks] .number')]"
				+ ".some((depth) => depth.textContent.replace(',', '') >= 5000)");
	}

	@Test
	void showsTheConnectionsOfTheTrafficButtonAndDisablesItMeanwhile() throws Exception {
		long events = sample.total("/readyKeys");
		browser.click("[data-drill=traffic]");
		patiently().until(() -> browser.texts("tbody[data-key=clients] .channels").contains("16"));
		patiently().until(() -> browser.texts("[data-drill=traffic]:disabled").size() == 1);
		patiently().until(() -> sample.total("/readyKeys") > events + 200);
	}

	@Test
	void namesAndFramesStayText() throws Exception {
		String markup = "<img src=icon.svg class=injected>\"'";
		answerWith("""
				const text = arguments[0];
				const stall = { loop: text, frame: text, millis: 1, lock: text, lockOwner: text, stack: [text] };
				const loop = { name: text, state: 'stalled', selector: { mode: text, reason: text }, channels: 0,
					utilization: 0, lagMillis: 0, pendingTasks: 0, stall };
				return Response.json({ groups: { [text]: { transport: text, loops: [loop] } },
					integrations: { [text]: { group: text } },
					stalls: [{ frame: text, count: 1, totalMillis: 1, longestMillis: 1, last: stall }] });
				""", markup);
		patiently().until(() -> browser.texts(".group .name").contains(markup));
		assertThat(browser.texts(".name, .mode, .frame, .stack")).hasSize(9).containsOnly(markup);
		assertThat(browser.texts(".injected")).isEmpty();
	}

	@Test
	void saysSoWhileTheEndpointFailsAndThenCarriesOn() throws Exception {
		answerWith("return new Response('', { status: 503 });");
		patiently().until(() -> browser.texts("#connection").get(0).contains("503"));
		browser.run("window.fetch = window.realFetch");
		patiently().until(() -> browser.texts("#connection").contains("Live"));
	}

	private static void answerWith(String body, Object... arguments) throws Exception {
		browser.run("window.realFetch = window.fetch; window.fetch = async (path) => {"
				+ " if (path === 'drills') { return Response.json([]); } " + body + " };", arguments);
	}

	/** A starved browser can miss a drill of a few seconds, so it gets another. */
	private static void pressUntilSeen(String drill, String seen) {
		patiently().until(() -> {
			if (browser.run(seen).asBoolean()) {
				return true;
			}
			browser.click("[data-drill=" + drill + "]");
			return false;
		});
	}

	private static String plot() throws Exception {
		return browser.run("return document.querySelector('polyline').getAttribute('points')").asString();
	}

}
