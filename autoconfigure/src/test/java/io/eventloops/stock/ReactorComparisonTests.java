package io.eventloops.stock;

import java.util.stream.Stream;

import io.eventloops.stock.Comparison.Natives;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/**
 * An application on Reactor Netty observes the same with the starter as without.
 */
class ReactorComparisonTests {

	@TestFactory
	Stream<DynamicNode> trafficOnOneProcessor() throws Exception {
		return new Comparison(TrafficScenario.class).jvmOptions("-XX:ActiveProcessorCount=1").run();
	}

	@TestFactory
	Stream<DynamicNode> theDefaultGroupActsAsReactorDoesWithoutNativeTransports() throws Exception {
		return new Comparison(TrafficScenario.class)
			.equivalentOptions("-Dreactor.netty.native=false", "-Deventloops.integrations.reactor-http.group=default",
					"-Deventloops.integrations.reactor-tcp.group=default")
			.run(Natives.EPOLL);
	}

	@TestFactory
	Stream<DynamicNode> startStopAndExitWithAnAcceptor() throws Exception {
		return new Comparison(LifecycleScenario.class)
			.jvmOptions("-Dreactor.netty.ioSelectCount=1", "-Dreactor.netty.ioWorkerCount=3")
			.run(Natives.values());
	}

}
