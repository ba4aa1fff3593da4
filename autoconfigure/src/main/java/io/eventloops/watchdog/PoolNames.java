package io.eventloops.watchdog;

import java.util.Map;

import org.jspecify.annotations.Nullable;

/**
 * What the name of a loop's thread tells.
 */
final class PoolNames {

	/** By how the name begins. No prefix begins another. */
	private static final Map<String, String> LIBRARIES = Map.of("reactor-", "Reactor Netty", "lettuce-", "Lettuce",
			"grpc-", "gRPC", "redisson-", "Redisson", "aws-java-sdk-", "AWS SDK", "vert.x-", "Vert.x", "armeria-",
			"Armeria", "AsyncHttpClient", "AsyncHttpClient", "pulsar-", "Pulsar", "eventloop-", "Eventloops");

	private PoolNames() {
	}

	static String poolOf(String threadName) {
		String pool = threadName.replaceFirst("[-_#. \\d]++$", "");
		return pool.isEmpty() ? "unnamed" : pool;
	}

	static @Nullable String libraryOf(String pool) {
		return LIBRARIES.entrySet()
			.stream()
			.filter((library) -> pool.startsWith(library.getKey()))
			.map(Map.Entry::getValue)
			.findFirst()
			.orElse(null);
	}

}
