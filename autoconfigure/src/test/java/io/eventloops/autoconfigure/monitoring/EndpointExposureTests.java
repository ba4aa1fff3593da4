package io.eventloops.autoconfigure.monitoring;

import java.lang.management.ManagementFactory;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Map;

import javax.management.ObjectName;

import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.testing.HeldLoop;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class EndpointExposureTests {

	@ParameterizedTest
	@EnumSource(names = { "REACTIVE", "SERVLET" })
	void theWebEndpointShowsAStalledLoopWithoutWaitingForIt(WebApplicationType type) throws Exception {
		try (ConfigurableApplicationContext context = start(type)) {
			String actuator = "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port")
					+ "/actuator/";
			ManagedEventLoopGroup ingest = context.getBean("ingest", ManagedEventLoopGroup.class);
			try (HeldLoop held = HeldLoop.hold(ingest)) {
				ingest.submit(() -> "pending");
				await().until(() -> get(actuator + "eventloops/ingest").at("/loops/0/stall/frame")
					.asString("")
					.contains("HeldLoop.block"));
				JsonNode group = get(actuator + "eventloops").at("/groups/ingest");
				assertThat(group.at("/transport").asString()).isEqualTo("nio");
				assertThat(group.at("/settings/stall.threshold").asString()).isEqualTo("20ms");
				assertThat(group.at("/settings/pending-tasks.max").asInt()).isEqualTo(100);
				JsonNode loop = group.at("/loops/0");
				assertThat(loop.at("/name").asString()).isEqualTo("eventloop-ingest-0");
				assertThat(loop.at("/state").asString()).isEqualTo("stalled");
				assertThat(loop.at("/pendingTasks").asInt()).isEqualTo(1);
				assertThat(loop.at("/selector")).hasToString("""
						{"optimized":true,"instrumented":false,"mode":"callback",\
						"reason":"java.base does not open sun.nio.ch","rebuilds":0}""");
				await().until(() -> open(actuator + "health/eventloops").getResponseCode() == 503);
				assertThat(open(actuator + "health/liveness").getResponseCode()).isEqualTo(200);
				assertThat(open(actuator + "health/readiness").getResponseCode()).isEqualTo(200);
			}
			await().until(() -> get(actuator + "eventloops").at("/stalls").toString().contains("HeldLoop.block"));
			assertThat(open(actuator + "eventloops/unknown").getResponseCode()).isEqualTo(404);
		}
	}

	@Test
	void theEndpointAnswersOverJmxInPlainJdkTypes() throws Exception {
		try (ConfigurableApplicationContext context = start(WebApplicationType.NONE)) {
			ObjectName name = new ObjectName("org.springframework.boot:type=Endpoint,name=Eventloops");
			Object all = ManagementFactory.getPlatformMBeanServer().invoke(name, "eventLoops", new Object[0], null);
			Object one = ManagementFactory.getPlatformMBeanServer()
				.invoke(name, "group", new Object[] { "ingest" }, new String[] { String.class.getName() });
			assertThat(all).isInstanceOf(Map.class).asString().contains("eventloop-default-0", "eventloop-ingest-0");
			assertThat(one).isInstanceOf(Map.class).asString().contains("mode=callback");
		}
	}

	private static ConfigurableApplicationContext start(WebApplicationType type) {
		return new SpringApplicationBuilder(Application.class).web(type)
			.properties("server.address=127.0.0.1", "server.port=0", "spring.grpc.server.enabled=false",
					"management.health.defaults.enabled=false", "management.health.eventloops.enabled=true",
					"management.endpoints.web.exposure.include=*", "management.endpoint.health.show-components=always",
					"spring.jmx.enabled=true", "management.endpoints.jmx.exposure.include=eventloops",
					"eventloops.groups.ingest.threads=1", "eventloops.groups.ingest.pending-tasks.max=100",
					"eventloops.groups.ingest.stall.threshold=20ms",
					"eventloops.groups.ingest.stall.unhealthy-after=20ms")
			.run();
	}

	private static JsonNode get(String url) throws Exception {
		return JsonMapper.shared().readTree(open(url).getInputStream());
	}

	private static HttpURLConnection open(String url) throws Exception {
		HttpURLConnection connection = (HttpURLConnection) URI.create(url).toURL().openConnection();
		connection.setRequestProperty("Connection", "close");
		return connection;
	}

	@Configuration(proxyBeanMethods = false)
	@EnableAutoConfiguration
	static class Application {

	}

}
