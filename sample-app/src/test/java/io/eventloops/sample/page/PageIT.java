package io.eventloops.sample.page;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.sample.testing.Browser;
import io.eventloops.testing.HeldLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import org.assertj.core.util.Lists;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;

import static io.eventloops.sample.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** What the page shows of real loops in trouble. */
class PageIT {

	private static final String PAGE = "/actuator/eventloopsui";

	@TempDir
	static Path profile;

	@AutoClose
	private static Browser browser;

	@AutoClose
	private static ConfigurableApplicationContext context;

	@BeforeAll
	static void start() throws Exception {
		browser = new Browser(profile);
		context = PlainApplication.start(WebApplicationType.REACTIVE, "eventloops.threads=1",
				"eventloops.stall.threshold=200ms", "eventloops.stall.unhealthy-after=1h",
				"eventloops.groups.many.threads=32", "eventloops.groups.strict.stall.unhealthy-after=200ms",
				"eventloops.groups.plain.selector.disable-optimization=true",
				"eventloops.groups.native.transport=" + (Epoll.isAvailable() ? "epoll" : "nio"));
		PlainApplication.signIn(browser, PlainApplication.uri(context, PAGE));
	}

	@BeforeEach
	void openThePage() throws Exception {
		browser.resize(1024, 768);
		browser.open(PlainApplication.uri(context, PAGE));
		browser.awaitShown("#connection", "Live");
	}

	@Test
	void theSelectorsModeAndItsReasonAreText() throws Exception {
		assertThat(browser.shown(".group[data-key=default]"))
			.contains("Selector optimized, callback: java.base does not open sun.nio.ch");
		assertThat(browser.shown(".group[data-key=plain]")).containsPattern("Selector not optimized, plain: \\w+");
		browser.type("#eventloop-plain-0 summary", Browser.ENTER);
		assertThat(browser.shown("#eventloop-plain-0")).contains("not optimized, plain");
	}

	@Test
	void aNativeLoopShowsItsTransportAndNoSelector() throws Exception {
		assumeTrue(Epoll.isAvailable());
		assertThat(browser.shown(".group[data-key=native]")).contains("Native transport epoll")
			.doesNotContain("optimized");
	}

	@Test
	void aStallsStackStaysOpenAndKeepsTheFocusWhileOthersComeAndAfterItEnds() throws Exception {
		String row = "#stalls [data-key^='eventloop-many-3 ']";
		try (HeldLoop first = HeldLoop.hold(loop("many", 3))) {
			browser.awaitShown(row, "in progress");
			browser.type(row + " summary", Browser.ENTER);
			try (HeldLoop second = HeldLoop.hold(loop("many", 4))) {
				browser.awaitShown("#stalls > :first-child", "eventloop-many-4");
			}
			browser.awaitShown("#stalls > :first-child", "eventloop-many-3");
		}
		browser.awaitShown(row, " here");
		assertOpenAndFocused(row);
		try (HeldLoop later = HeldLoop.hold(loop("many", 5))) {
			browser.awaitShown("#stalls > :first-child", "eventloop-many-5");
		}
		patiently().until(() -> browser.texts(row + ".gone").size() == 1);
		assertOpenAndFocused(row);
	}

	private static void assertOpenAndFocused(String row) throws Exception {
		assertThat(browser.shown(row + " .stack")).contains("HeldLoop.block");
		assertThat(browser.run("return document.activeElement.matches(arguments[0])", row + " summary").asBoolean())
			.isTrue();
	}

	@Test
	void healthIsDownWhileAStallIsPastItsLimit() throws Exception {
		try (HeldLoop held = HeldLoop.hold(loop("strict", 0))) {
			browser.awaitShown("#health", "Health is DOWN", "eventloop-strict-0 stalled for", "HeldLoop.block");
			assertThat(browser.run("return document.title").asString()).startsWith("DOWN");
		}
		browser.awaitShown("#health", "Health is UP");
	}

	@Test
	void oneStalledLoopOfThirtyTwoIsNamedOnTheScreenWhereverThePageIsScrolled() throws Exception {
		try (HeldLoop held = HeldLoop.hold(loop("many", 31))) {
			browser.awaitShown("#headline", "eventloop-many-31 stalled");
			assertThat(isOnScreen("#problems a[href='#eventloop-many-31']")).isTrue();
			assertThat(isOnScreen("#eventloop-many-31")).isFalse();
			browser.click(".tile[data-tone=bad]");
			assertThat(isOnScreen("#eventloop-many-31")).isTrue();
			assertThat(isOnScreen("#headline")).isTrue();
		}
	}

	private static boolean isOnScreen(String selector) throws Exception {
		return browser
			.run("const box = document.querySelector(arguments[0]).getBoundingClientRect();"
					+ " return box.top >= 0 && box.bottom <= innerHeight", selector)
			.asBoolean();
	}

	@Test
	void aStallOnALockNamesItsOwnerAndTheTimeOfDay() throws Exception {
		ReentrantLock lock = new ReentrantLock();
		List<String> minutes = Lists.newArrayList(minuteNow());
		lock.lock();
		try {
			loop("many", 6).execute(() -> {
				lock.lock();
				try {
					// Waiting for it was the point.
				}
				finally {
					lock.unlock();
				}
			});
			browser.awaitShown("#stalls .running", "waiting for a lock", "ReentrantLock",
					"held by " + Thread.currentThread().getName());
			minutes.add(minuteNow());
			assertThat(browser.shown("#stalls .running .when")).containsAnyOf(minutes.toArray(String[]::new));
		}
		finally {
			lock.unlock();
		}
	}

	private static String minuteNow() {
		return LocalTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("HH:mm:"));
	}

	@Test
	void aStallOnAnotherNettyLoopIsMarkedAsUnmanagedAndLeavesHealthUp() throws Exception {
		EventLoopGroup other = new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("other"),
				NioIoHandler.newFactory());
		try (HeldLoop held = HeldLoop.hold(other)) {
			browser.awaitShown("#stalls .running", "HeldLoop.block", "unmanaged", "on other-");
			browser.awaitShown("#pools .running", "other", "unmanaged", "1 stalled now", "1 loop");
			assertThat(browser.shown("#health")).contains("Health is UP", "(unmanaged) stalled");
		}
		finally {
			other.shutdownGracefully(0, 0, TimeUnit.SECONDS).sync();
		}
	}

	@Test
	void aDeadLoopIsShownAsSuch() throws Exception {
		try (ConfigurableApplicationContext doomed = PlainApplication.start(WebApplicationType.REACTIVE,
				"eventloops.groups.doomed.threads=1")) {
			doomed.getBean("doomed", ManagedEventLoopGroup.class).next().shutdownGracefully(0, 0, TimeUnit.SECONDS);
			PlainApplication.signIn(browser, PlainApplication.uri(doomed, PAGE));
			browser.awaitShown("#eventloop-doomed-0", "dead", "shut down");
			browser.awaitShown("#headline", "DOWN · eventloop-doomed-0 dead");
		}
		finally {
			PlainApplication.signIn(browser, PlainApplication.uri(context, PAGE));
		}
	}

	@Test
	void theStateIsThatOfTheLastSecondAndNotOfTheInstant() throws Exception {
		rewriteTheData("""
				Object.assign(data.groups.many.loops[0], { state: 'idle', utilization: 0.6 });
				Object.assign(data.groups.many.loops[1], { state: 'busy', utilization: 0.001 });""");
		browser.awaitShown("#eventloop-many-0 .state", "working");
		assertThat(browser.shown("#eventloop-many-1 .state")).isEqualTo("idle");
	}

	@Test
	void usersTextStaysText() throws Exception {
		String markup = "<img src=x class=injected>\"'";
		rewriteTheData(
				"""
						const text = arguments[0];
						const stall = { loop: text, group: text, frame: text, route: text, call: text, kind: text, millis: 1,
							startedAt: 0, lock: text, lockOwner: text, stack: [text] };
						const loop = { ...data.groups.many.loops[0], name: text, state: 'terminated', failure: text, stall,
							selector: { mode: text, reason: text, rebuilds: 0 },
							busiestConnections: [{ remote: text, utilization: 0, eventsPerSecond: 0 }] };
						data.groups = { [text]: { ...data.groups.many, transport: text, loops: [loop] } };
						data.integrations = { [text]: { group: text } };
						data.holds = [{ ...stall, totalMillis: 1, longestMillis: 1, lastSeenAt: 0 }];
						data.unmanagedPools = [{ name: text, library: text, loops: 1, stalls: 0, heldMillis: 0, currentStalls: [] }];
						""",
				markup);
		for (String part : List.of("#headline", "#problems", "#map", "#holds", "#stalls", "#groups", "#pools")) {
			browser.awaitShown(part, markup);
		}
		assertThat(browser.texts(".injected")).isEmpty();
	}

	@Test
	void aPausedPageStandsStillAndSaysSo() throws Exception {
		browser.click("#pause");
		try (HeldLoop held = HeldLoop.hold(loop("strict", 0))) {
			patiently().until(() -> browser.run(
					"return fetch('eventloopsui/data').then((answer) => answer.json()).then((data) => data.health.status)")
				.asString()
				.equals("DOWN"));
			assertThat(browser.shown("header")).contains("Paused").doesNotContain("DOWN");
			browser.click("#pause");
			browser.awaitShown("header", "Live", "DOWN");
		}
	}

	/** It also leaves a screenshot beside the sample's jar. */
	@ParameterizedTest
	@CsvSource({ "390, light", "1024, dark", "1440, light" })
	void fitsTheWidthWithEnoughContrast(int width, String colorScheme) throws Exception {
		browser.resize(width, 1500);
		browser.prefer(colorScheme);
		try (HeldLoop held = HeldLoop.hold(loop("strict", 0))) {
			browser.awaitShown("#health", "DOWN");
			browser.awaitShown("#holds", "HeldLoop.block");
			rewriteTheData("Object.assign(data.groups.many.loops[0], { state: 'busy', utilization: 1, waits: 1 });");
			browser.awaitShown("#eventloop-many-0", "saturated");
			browser.screenshot(Path.of(System.getProperty("sample.jar")).resolveSibling("page-" + width + ".png"));
			browser.run("document.querySelectorAll('details').forEach((details) => details.open = true)");
			assertThat(browser.run(Files.readString(Path.of("src/test/resources/unreadable-text.js")))).isEmpty();
		}
	}

	private static void rewriteTheData(String script, Object... arguments) throws Exception {
		browser.run("const fetchReal = window.fetch; window.fetch = async (...request) => {"
				+ " const data = await (await fetchReal(...request)).json(); " + script
				+ " return Response.json(data); };", arguments);
	}

	private static EventExecutor loop(String group, int index) {
		return Lists.newArrayList(context.getBean(group, ManagedEventLoopGroup.class)).get(index);
	}

}
