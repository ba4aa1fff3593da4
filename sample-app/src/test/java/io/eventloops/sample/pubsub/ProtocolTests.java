package io.eventloops.sample.pubsub;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;

import io.eventloops.sample.testing.LineClient;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.beans.factory.support.StaticListableBeanFactory;

import static io.eventloops.sample.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

class ProtocolTests {

	@AutoClose
	private final ServerFixture fixture = new ServerFixture(Duration.ofMinutes(1));

	@Test
	void aMessageReachesEachSubscriberOfItsTopicOnceAndUnchanged() throws IOException {
		LineClient first = this.fixture.subscribe("news");
		LineClient second = this.fixture.subscribe("news");
		LineClient other = this.fixture.subscribe("sport");
		assertThat(second.ask("SUB news")).isEqualTo("OK");
		assertThat(other.ask("PUB news  grüße,  世界 ")).isEqualTo("OK 2");
		assertThat(first.read()).isEqualTo("MSG news  grüße,  世界 ");
		assertThat(second.read()).isEqualTo("MSG news  grüße,  世界 ");
		assertThat(second.ask("PING")).isEqualTo("PONG");
	}

	@Test
	void windowsLineEndsLowerCaseAndEmptyLinesAreFine() throws IOException {
		LineClient client = this.fixture.connect();
		client.write("\r\nsub news\r\n\npub news hello\r\n");
		assertThat(new String[] { client.read(), client.read(), client.read() }).containsExactly("OK", "MSG news hello",
				"OK 1");
	}

	@ParameterizedTest
	@ValueSource(strings = { "HELLO", " SUB a", "SUB", "SUB ", "SUB a b", "SUB é", "UNSUB", "PUB a", "PUB  a", "\0" })
	void aBadCommandGetsAnErrorAndTheConnectionLives(String command) throws IOException {
		LineClient client = this.fixture.connect();
		assertThat(client.ask(command)).startsWith("ERR ");
		assertThat(client.ask("PING")).isEqualTo("PONG");
	}

	@ParameterizedTest
	@ValueSource(ints = { 1, 1_000_000 })
	void aLineOverTheLimitIsRefusedWhole(int excess) throws IOException {
		LineClient client = this.fixture.connect();
		String longest = "PUB a " + "x".repeat(ServerFixture.MAX_LINE - 6);
		assertThat(client.ask(longest + "x".repeat(excess))).isEqualTo("ERR a line is at most 1100 bytes");
		assertThat(client.ask(longest)).isEqualTo("OK 0");
	}

	@Test
	void theLongestLineIsAcceptedWhenItsLineEndArrivesInTwoParts() throws IOException {
		LineClient client = this.fixture.connect();
		this.fixture.connect();
		LineClient sameLoop = this.fixture.connect();
		client.write("PUB a " + "x".repeat(ServerFixture.MAX_LINE - 6) + "\r");
		assertThat(sameLoop.ask("PING") + sameLoop.ask("PING")).isEqualTo("PONGPONG");
		assertThat(client.ask("")).isEqualTo("OK 0");
	}

	@Test
	@Timeout(50)
	void aStopDoesNotWaitOutTheTimeoutForAnIdleClient() throws IOException {
		LineClient idle = this.fixture.connect();
		this.fixture.server.stop();
		assertThat(idle.read()).isEqualTo("BYE");
		assertThat(idle.read()).isNull();
	}

	@Test
	void subscriptionsAreLimitedAndUnsubscribingMakesRoom() throws IOException {
		LineClient client = this.fixture.subscribe("a");
		assertThat(client.ask("SUB b")).isEqualTo("OK");
		assertThat(client.ask("SUB c")).isEqualTo("ERR at most 2 subscriptions");
		assertThat(client.ask("UNSUB a")).isEqualTo("OK");
		assertThat(client.ask("SUB c")).isEqualTo("OK");
		assertThat(client.ask("PUB a anyone?")).isEqualTo("OK 0");
	}

	@Test
	void aClientThatClosesItsOutputStillGetsItsAnswers() throws IOException {
		LineClient client = this.fixture.connect();
		client.write("PING\n".repeat(1000) + "PUB a unfinished");
		client.endInput();
		for (int i = 0; i < 1000; i++) {
			assertThat(client.read()).isEqualTo("PONG");
		}
		assertThat(client.read()).isEqualTo("BYE");
		assertThat(client.read()).isNull();
		patiently().until(() -> this.fixture.connections() == 0);
	}

	@Test
	void nothingIsCarriedOutAfterQuit() throws IOException {
		LineClient subscriber = this.fixture.subscribe("a");
		LineClient client = this.fixture.connect();
		assertThat(client.ask("QUIT\nPUB a late")).isEqualTo("BYE");
		assertThat(client.read()).isNull();
		client.close();
		patiently().until(() -> this.fixture.connections() == 1);
		assertThat(subscriber.ask("PING")).isEqualTo("PONG");
	}

	@Test
	void theBodyOfAnHttpRequestIsNotCarriedOut() throws IOException {
		LineClient client = this.fixture.subscribe("a");
		assertThat(client.ask("POST / HTTP/1.1\r\nHost: localhost\r\n\r\nPUB a forged")).startsWith("ERR unknown");
		assertThat(client.read()).isEqualTo("ERR this is not an HTTP server");
		assertThat(client.read()).isNull();
	}

	@Test
	void aPortInUseNamesTheSetting() {
		PubSubServer second = new PubSubServer(this.fixture.group, new StaticListableBeanFactory(),
				new PubSubProperties(InetAddress.getLoopbackAddress(), this.fixture.server.address().getPort(), 64, 1,
						Duration.ofSeconds(1), null));
		assertThatIllegalStateException().isThrownBy(second::start).withMessageContaining("pubsub.port");
	}

	@Test
	void servesAgainAfterAStop() throws IOException {
		this.fixture.server.stop();
		this.fixture.server.start();
		assertThat(this.fixture.subscribe("a").ask("PUB a again")).isEqualTo("MSG a again");
	}

}
