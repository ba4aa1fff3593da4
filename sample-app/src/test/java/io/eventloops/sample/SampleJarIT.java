package io.eventloops.sample;

import java.util.ArrayList;
import java.util.List;

import io.eventloops.sample.testing.LineClient;
import io.eventloops.sample.testing.RunningSample;
import io.eventloops.testing.Programs;
import io.netty.channel.epoll.Epoll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

import static io.eventloops.sample.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

class SampleJarIT {

	private static final int MESSAGES = 200;

	@ParameterizedTest
	@CsvSource({ "false, instrumented", "true, plain" })
	void carriesMessagesReportsItsSelectorsAndStopsGracefully(boolean disabled, String mode) throws Exception {
		try (RunningSample sample = RunningSample.start("--eventloops.selector.disable-optimization=" + disabled)) {
			exchangeMessages(sample);
			assertThat(sample.loops("default")).hasSize(4).allSatisfy((loop) -> {
				assertThat(loop.requiredAt("/selector/mode").asString()).isEqualTo(mode);
				assertThat(loop.requiredAt("/selector/optimized").asBoolean()).isEqualTo(!disabled);
			});
			assertThat(sample.total("/readyKeys")).isGreaterThanOrEqualTo(MESSAGES / 2);
			assertThat(sample.get("/actuator/health").statusCode()).isEqualTo(200);
			assertThat(sample.get("/actuator/eventloops/missing").statusCode()).isEqualTo(404);
			try (LineClient client = sample.connect()) {
				assertThat(client.ask("PING")).isEqualTo("PONG");
				sample.process().terminate();
				assertThat(client.read()).isEqualTo("BYE");
			}
			sample.process().awaitExit();
			assertThat(sample.process().output()).doesNotContain("ERROR", "Exception");
		}
	}

	@Test
	void runsOnANamedGroupWithANativeTransport() throws Exception {
		assumeTrue(Epoll.isAvailable());
		try (RunningSample sample = RunningSample.start(RunningSample.settingsFor("epoll"));
				LineClient client = sample.connect()) {
			assertThat(client.ask("PING")).isEqualTo("PONG");
			assertThat(sample.json("/actuator/eventloops/server").required("transport").asString()).isEqualTo("epoll");
			assertThat(sample.total("/channels")).isEqualTo(2);
		}
	}

	@Test
	void worksAfterAheadOfTimeProcessingWithItsNamedGroups() throws Exception {
		List<String> options = new ArrayList<>(RunningSample.QUICK_START);
		options.add("-Dspring.aot.enabled=true");
		try (RunningSample sample = new RunningSample(RunningSample.command(options))) {
			assertThat(sample.process().output()).contains("Starting AOT-processed SampleApplication");
			exchangeMessages(sample);
			JsonNode answer = sample.json("/actuator/eventloops");
			assertThat(answer.requiredAt("/integrations/reactor-http/group").asString()).isEqualTo("web");
			assertThat(answer.requiredAt("/groups/web/loops/0/channels").asInt()).isPositive();
			assertThat(sample.drill("traffic")).isEqualTo(202);
			patiently().until(() -> sample.loops("clients").get(0).required("channels").asInt() == 16);
			assertThat(sample.get("/actuator/prometheus").body()).contains("group=\"clients\"");
		}
	}

	@Test
	void keepsItsClientsWithoutDescriptorsAndAcceptsAgainOnceSomeAreFree() throws Exception {
		int limit = 128;
		List<String> command = new ArrayList<>(
				List.of(Programs.require("sh").toString(), "-c", "ulimit -n " + limit + " && exec \"$@\"", "sh"));
		command.addAll(RunningSample.command(RunningSample.QUICK_START));
		try (RunningSample sample = new RunningSample(command); LineClient early = sample.connect()) {
			assertThat(early.ask("SUB early")).isEqualTo("OK");
			List<LineClient> crowd = new ArrayList<>();
			for (int i = 0; i < limit; i++) {
				crowd.add(sample.connect());
			}
			try (LineClient waiting = sample.connect()) {
				sample.process().awaitOutput("(Too many open files)");
				assertThat(early.ask("PUB early still here")).isEqualTo("MSG early still here");
				for (LineClient client : crowd) {
					client.close();
				}
				assertThat(waiting.ask("PING")).isEqualTo("PONG");
			}
			exchangeMessages(sample);
			assertThat(sample.get("/actuator/health").statusCode()).isEqualTo(200);
			patiently().until(() -> sample.total("/channels") == 2);
		}
	}

	private static void exchangeMessages(RunningSample sample) throws Exception {
		try (LineClient subscriber = sample.connect(); LineClient publisher = sample.connect()) {
			assertThat(subscriber.ask("SUB news")).isEqualTo("OK");
			for (int i = 0; i < MESSAGES; i++) {
				if (i == MESSAGES / 2) {
					assertThat(sample.drill("rebuild")).isEqualTo(202);
				}
				assertThat(publisher.ask("PUB news number " + i)).isEqualTo("OK 1");
				assertThat(subscriber.read()).isEqualTo("MSG news number " + i);
			}
		}
		patiently().until(() -> sample.total("/selector/rebuilds") > 0);
	}

}
