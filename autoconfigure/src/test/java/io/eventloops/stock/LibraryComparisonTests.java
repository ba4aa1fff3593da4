package io.eventloops.stock;

import java.util.List;
import java.util.stream.Stream;

import de.bwaldvogel.mongo.MongoServer;
import de.bwaldvogel.mongo.backend.memory.MemoryBackend;
import io.eventloops.testing.RedisServer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc")
class LibraryComparisonTests {

	private static final String UNUSED = "rsocket|r2dbc|prometheus|testsuite|tomcat|webmvc|servlet|devtools|opentelemetry|blockhound|actuator|reactor-netty|webflux|webclient|restclient|redisson|micrometer-metrics";

	@TestFactory
	Stream<DynamicNode> withDefaults() throws Exception {
		return compare(List.of(), Comparison.Natives.EPOLL);
	}

	@TestFactory
	Stream<DynamicNode> withTheLibrariesOwnProperties() throws Exception {
		return compare(List.of("-Dio.netty.eventLoopThreads=3", "-Dio.lettuce.core.epoll=false"),
				Comparison.Natives.IO_URING_AND_EPOLL);
	}

	@TestFactory
	Stream<DynamicNode> onOneProcessorWithoutNativeTransports() throws Exception {
		return compare(List.of("-XX:ActiveProcessorCount=1"), Comparison.Natives.NONE);
	}

	private static Stream<DynamicNode> compare(List<String> options, Comparison.Natives natives) throws Exception {
		MongoServer mongo = new MongoServer(new MemoryBackend());
		mongo.bind("127.0.0.1", 0);
		try (RedisServer redis = new RedisServer()) {
			return new Comparison(LibraryScenario.class).without(UNUSED)
				.jvmOptions(options.toArray(String[]::new))
				.jvmOptions("-Dspring.data.redis.port=" + redis.port(),
						"-Dmongo.port=" + mongo.getLocalAddress().getPort())
				.run(natives);
		}
		finally {
			mongo.shutdownNow();
		}
	}

}
