package io.eventloops.autoconfigure.shedding;

import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import io.eventloops.testing.Crowd;
import io.netty.channel.Channel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.client.HttpClientResponse;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;

import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.awaitility.Awaitility.await;

@ExtendWith(OutputCaptureExtension.class)
class SheddingTests {

	@Test
	void http2StreamsAreRefusedOnAConnectionThatStaysAndTheLogHasOneLineForEachEnd(CapturedOutput output)
			throws Exception {
		LoopResources loops = LoopResources.create("client", 1, true);
		ConnectionProvider one = ConnectionProvider.builder("one").maxConnections(1).pendingAcquireMaxCount(-1).build();
		Set<Channel> connections = ConcurrentHashMap.newKeySet();
		try (ConfigurableApplicationContext context = Shop.start()) {
			HttpClient client = HttpClient.create(one)
				.runOn(loops)
				.protocol(HttpProtocol.H2C)
				.baseUrl("http://127.0.0.1:" + Shop.port(context, "server"))
				.doOnResponse((response, stream) -> connections.add(stream.channel().parent()));
			Crowd crowd = new Crowd(() -> () -> isRefused(client));
			try (crowd) {
				crowd.awaitRefusals();
			}
			await().atMost(Duration.ofMinutes(1)).until(() -> output.getAll().contains("has stopped shedding"));
			assertThat(isRefused(client)).isFalse();
			assertThat(connections).hasSize(1);
			assertThat(output.getAll()).containsOnlyOnce("group 'web' is shedding load")
				.containsOnlyOnce("It refused " + crowd.refusals() + " requests");
		}
		finally {
			one.dispose();
			loops.disposeLater(Duration.ZERO, Duration.ofMinutes(1)).block();
		}
	}

	private static boolean isRefused(HttpClient client) {
		HttpClientResponse response = Objects.requireNonNull(client.get()
			.uri("/shop/work")
			.responseSingle((head, body) -> body.thenReturn(head))
			.block(Duration.ofMinutes(1)));
		return response.status().code() == 503 && response.responseHeaders().contains("Retry-After", "1", false);
	}

	@Test
	void aManagementPortOnTheOverloadedLoopRefusesNothing() throws Exception {
		try (ConfigurableApplicationContext context = Shop.start("management.server.port=0",
				"management.server.address=127.0.0.1", "management.server.base-path=/admin",
				"eventloops.integrations.management.enabled=false");
				Http1Connection actuator = new Http1Connection(Shop.port(context, "management"));
				Crowd crowd = new Crowd(() -> new Http1Connection(Shop.port(context, "server")))) {
			crowd.awaitRefusals();
			for (int i = 0; i < 20; i++) {
				assertThat(actuator.get("/admin/actuator/health").status()).isEqualTo(200);
			}
		}
	}

	@Test
	void aMalformedTargetIsAnsweredAsWithoutShedding() throws Exception {
		try (ConfigurableApplicationContext context = Shop.start();
				Http1Connection connection = new Http1Connection(Shop.port(context, "server"))) {
			assertThat(connection.get("/shop/%zz").status()).isEqualTo(400);
		}
	}

	@Test
	void aBadPatternStopsStartUpAndIsNamed() {
		assertThatException().isThrownBy(() -> Shop.start("eventloops.shedding.exclude=/orders/{id"))
			.withStackTraceContaining("eventloops.shedding.exclude with value '/orders/{id' is invalid");
	}

	@Test
	void aServerThatIsNotOnTheStartersLoopsSaysThatItWillRefuseNothing(CapturedOutput output) {
		Shop.start("eventloops.observe-only=true").close();
		assertThat(output).contains("the web server will refuse nothing");
	}

}
