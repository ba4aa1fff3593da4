package io.eventloops.stock;

import org.springframework.context.ConfigurableApplicationContext;

/**
 * A WebFlux application that serves and calls out.
 */
final class TrafficScenario {

	private TrafficScenario() {
	}

	public static void main(String[] arguments) throws Exception {
		ScenarioServer server = ScenarioServer.start(arguments, Disconnects.class);
		try (ConfigurableApplicationContext context = server.context()) {
			ServerTraffic.run(server);
			context.getBean(Disconnects.class).run(server);
			ClientTraffic.run(server);
		}
	}

}
