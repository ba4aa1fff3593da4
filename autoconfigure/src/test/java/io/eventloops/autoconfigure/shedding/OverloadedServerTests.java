package io.eventloops.autoconfigure.shedding;

import java.io.EOFException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

import io.eventloops.autoconfigure.shedding.Http1Connection.Answer;
import io.eventloops.testing.Crowd;
import io.micrometer.core.instrument.MeterRegistry;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Sinks;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.LoopResources;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import org.springframework.context.ConfigurableApplicationContext;

import static io.eventloops.autoconfigure.shedding.Http1Connection.head;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

/** HTTP/1.1 on a server that sheds load from the first test to the last. */
class OverloadedServerTests {

	private static final LoopResources CLIENT_LOOPS = LoopResources.create("client", 1, true);

	private static final Sinks.Many<String> toSocket = Sinks.many().replay().all();

	private static final List<String> received = new CopyOnWriteArrayList<>();

	private static ConfigurableApplicationContext context;

	private static Http1Connection halfSent;

	private static Crowd crowd;

	@AutoClose
	private final Http1Connection connection = connect();

	private final Random random = new Random(1);

	OverloadedServerTests() throws Exception {
	}

	@BeforeAll
	static void overload() throws Exception {
		context = Shop.start("eventloops.shedding.exclude=/checkout/**");
		halfSent = connect();
		halfSent.send(head("POST", "/shop/echo?half", "Content-Length: 10") + "first");
		HttpClient client = HttpClient.newConnection()
			.runOn(CLIENT_LOOPS)
			.baseUrl("http://127.0.0.1:" + Shop.port(context, "server") + "/shop");
		client.get()
			.uri("/news?stream")
			.responseContent()
			.asString()
			.subscribe(received::add, (error) -> received.add(error.toString()));
		client.websocket()
			.uri("/socket?socket")
			.handle((in, out) -> in.receive()
				.asString()
				.mergeWith(out.sendString(toSocket.asFlux()).then().cast(String.class)))
			.subscribe(received::add, (error) -> received.add(error.toString()));
		await().until(() -> shop().filtered.containsAll(List.of("half", "stream", "socket")));
		crowd = new Crowd(OverloadedServerTests::connect);
		crowd.awaitRefusals();
	}

	@AfterAll
	static void stop() throws Exception {
		try (AutoCloseable application = context; AutoCloseable half = halfSent) {
			crowd.close();
		}
		finally {
			CLIENT_LOOPS.disposeLater(Duration.ZERO, Duration.ofMinutes(1)).block();
		}
	}

	@Test
	void aRefusalIsA503ThatNoFilterSeesAndThatKeepsTheConnection() {
		AtomicInteger attempt = new AtomicInteger();
		Answer refusal = untilRefused(() -> this.connection.get("/shop/work?" + attempt.incrementAndGet()));
		assertThat(refusal.headers()).containsEntry("retry-after", "1").containsEntry("content-length", "0");
		assertThat(shop().filtered).doesNotContain(attempt.toString());
		untilRefused(() -> this.connection.get("/shop/work"));
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void aRefusedBodyIsDiscardedAndThePipelinedRequestBehindItIsAnswered(boolean chunked) {
		String body = head("GET", "/shop/checkout/smuggled").repeat(500);
		String post = chunked
				? head("POST", "/shop/echo", "Transfer-Encoding: chunked") + Integer.toHexString(body.length()) + "\r\n"
						+ body + "\r\n0\r\n\r\n"
				: head("POST", "/shop/echo", "Content-Length: " + body.length()) + body;
		untilRefused(() -> {
			Answer first = this.connection.ask(post + head("GET", "/shop/checkout/behind"));
			assertThat(this.connection.read().body()).isEqualTo("behind");
			return first;
		});
	}

	@Test
	void aBodyThatComesAfterItsRefusalIsDiscarded() throws Exception {
		untilRefused(() -> {
			Answer early = this.connection.ask(head("GET", "/shop/work", "Content-Length: 4"));
			this.connection.send("late");
			assertThat(this.connection.get("/shop/checkout/next").body()).isEqualTo("next");
			return early;
		});
	}

	@Test
	void aClientThatWaitsForPermissionToSendItsBodyIsToldToClose() {
		untilRefused(() -> {
			try (Http1Connection fresh = connect()) {
				Answer answer = fresh.ask(head("POST", "/shop/echo", "Content-Length: 4", "Expect: 100-continue"));
				if (answer.status() == 503) {
					assertThat(answer.headers()).containsEntry("connection", "close");
					assertThatExceptionOfType(EOFException.class).isThrownBy(fresh::read);
				}
				return answer;
			}
		});
	}

	@ParameterizedTest
	@ValueSource(strings = { "/shop/actuator", "/shop/actuator/health", "/shop/livez", "/shop/checkout/pay?card=1" })
	void actuatorAndExcludedPathsAreNeverRefusedAndHealthStaysUp(String path) throws Exception {
		for (int i = 0; i < 5; i++) {
			untilRefused(() -> this.connection.get("/shop/work"));
			assertThat(this.connection.get(path).status()).isEqualTo(200);
		}
	}

	@Test
	void aBegunRequestAStreamAndAWebSocketCarryOn() throws Exception {
		assertThat(halfSent.ask(" half").body()).isEqualTo("first half");
		shop().news.tryEmitNext("streamed").orThrow();
		toSocket.tryEmitNext("echoed").orThrow();
		await().until(() -> received.containsAll(List.of("streamed", "echoed")));
	}

	@Test
	void theEndpointAndTheMetersShowIt() throws Exception {
		long seen = crowd.refusals();
		await().untilAsserted(() -> {
			JsonNode shedding = JsonMapper.shared()
				.readTree(this.connection.get("/shop/actuator/eventloops/web").body())
				.requiredAt("/loops/0/shedding");
			assertThat(shedding.required("active").asBoolean()).isTrue();
			assertThat(shedding.required("refused").asLong()).isGreaterThanOrEqualTo(seen);
			MeterRegistry meters = context.getBean(MeterRegistry.class);
			assertThat(meters.get("eventloops.shedding.active").tag("group", "web").gauge().value()).isOne();
			assertThat(meters.get("eventloops.shedding.refused").tag("group", "web").functionCounter().count())
				.isGreaterThanOrEqualTo((double) seen);
		});
	}

	/**
	 * Whoever comes first in a batch is served, so each attempt comes at another time.
	 */
	private Answer untilRefused(Callable<Answer> attempt) {
		return await().atMost(Duration.ofMinutes(1))
			.pollInterval((count, previous) -> Duration.ofMillis(1 + this.random.nextInt(40)))
			.until(attempt, (answer) -> answer.status() == 503);
	}

	private static Http1Connection connect() throws Exception {
		return new Http1Connection(Shop.port(context, "server"));
	}

	private static Shop shop() {
		return context.getBean(Shop.class);
	}

}
