package io.eventloops.stock;

import java.util.stream.Stream;

import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class BeanComparisonTests {

	@TestFactory
	Stream<DynamicNode> otherCodeFindsTheSameBeans() throws Exception {
		// The variables are those that Docker sets for a linked container called
		// eventloops.
		return new Comparison(BeanScenario.class)
			.without(Comparison.ALL_BUT_WEBFLUX + "|actuator|micrometer-metrics|reactor-netty|webflux|client")
			.environment("EVENTLOOPS_NAME", "/web/eventloops")
			.environment("EVENTLOOPS_ENV_JAVA_VERSION", "17")
			.run(Comparison.Natives.EPOLL);
	}

}
