package io.eventloops.autoconfigure.reactor;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

import com.jayway.jsonpath.DocumentContext;
import com.jayway.jsonpath.JsonPath;
import io.eventloops.testing.HeldLoop;
import io.netty.util.concurrent.EventExecutor;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import reactor.core.publisher.Mono;

import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementContextAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.jackson.autoconfigure.JacksonAutoConfiguration;
import org.springframework.boot.reactor.netty.autoconfigure.actuate.web.server.NettyReactiveManagementContextAutoConfiguration;
import org.springframework.boot.tomcat.reactive.TomcatReactiveWebServerFactory;
import org.springframework.context.annotation.Configuration;

import static io.eventloops.autoconfigure.reactor.WebApplication.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

@Tag("integration")
@ExtendWith(FreshReactor.class)
class ManagementLoopsTests {

	private static final String[] OWN_PORT = { "management.server.port=0", "management.server.address=127.0.0.1",
			"eventloops.threads=2" };

	@Test
	void actuatorAnswersWhileEveryOtherLoopIsBlocked() throws InterruptedException {
		List<HeldLoop> held = new ArrayList<>();
		try (WebApplication app = WebApplication.start(Actuator.class, OWN_PORT)) {
			try {
				for (String group : List.of("reactor-http", "reactor-tcp")) {
					for (EventExecutor loop : app.groups().group(group)) {
						held.add(HeldLoop.hold(loop));
					}
				}
				DocumentContext answer = JsonPath.parse(askActuator(app));
				assertThat(answer.read("$.integrations.management.group", String.class)).isEqualTo("management");
				assertThat(answer.read("$.groups.management.loops.length()", Integer.class)).isOne();
			}
			finally {
				held.forEach(HeldLoop::close);
			}
			app.context().stop();
			app.context().start();
			assertThat(askActuator(app)).as("after stop and start").contains("eventloop-management-0");
			assertThat(app.get("/thread")).startsWith("eventloop-reactor-http-");
		}
	}

	@Test
	void blockIsRefusedOnTheLoopsOfReactorAndOnNoOthers() {
		String[] properties = Stream.concat(Stream.of(OWN_PORT), Stream.of("eventloops.groups.plain.threads=1"))
			.toArray(String[]::new);
		try (WebApplication app = WebApplication.start(Actuator.class, properties)) {
			Callable<Long> block = () -> Mono.delay(Duration.ZERO).block();
			for (String group : List.of("reactor-http", "reactor-tcp", "management")) {
				assertThat(app.groups().group(group).submit(block)).failsWithin(PATIENCE)
					.withThrowableThat()
					.withMessageContaining("not supported in thread eventloop-" + group);
			}
			assertThat(app.groups().group("plain").submit(block)).succeedsWithin(PATIENCE);
		}
	}

	@Test
	void itIsSkippedWithoutAPortOfItsOwn() {
		try (WebApplication app = WebApplication.start()) {
			assertThat(app.status("management").reason()).contains("management.server.port");
			assertThat(app.groups().all()).noneMatch((group) -> group.settings().name().equals("management"));
		}
	}

	@Test
	void itIsSkippedOnAnotherServer() {
		try (WebApplication app = WebApplication.start(
				(beans) -> beans.registerBean(TomcatReactiveWebServerFactory.class), "management.server.port=0",
				"server.shutdown=immediate")) {
			assertThat(app.status("management").reason()).isEqualTo("the web server is not Reactor Netty");
		}
	}

	@Test
	void turnedOffItLeavesActuatorWithTheWebServer() {
		try (WebApplication app = WebApplication.start(Actuator.class, OWN_PORT[0], OWN_PORT[1],
				"eventloops.integrations.management.enabled=false")) {
			assertThat(askActuator(app)).contains("management.enabled is false").doesNotContain("eventloop-management");
		}
	}

	private static String askActuator(WebApplication app) {
		return WebApplication.fetch("http://127.0.0.1:"
				+ app.context().getEnvironment().getProperty("local.management.port") + "/actuator/eventloops");
	}

	@Configuration(proxyBeanMethods = false)
	@ImportAutoConfiguration({ ManagementContextAutoConfiguration.class, WebEndpointAutoConfiguration.class,
			NettyReactiveManagementContextAutoConfiguration.class, JacksonAutoConfiguration.class })
	static class Actuator {

	}

}
