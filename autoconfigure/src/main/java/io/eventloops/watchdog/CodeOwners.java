package io.eventloops.watchdog;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Tells whose code a frame is, by the longest known prefix of its class name.
 */
final class CodeOwners {

	private static final List<String> JDK = List.of("java.", "javax.", "jdk.", "sun.", "com.sun.");

	private static final List<String> LOOP = List.of("io.netty.", "reactor.", "io.eventloops.loop.",
			"io.eventloops.internal.", "io.eventloops.reactor.");

	/**
	 * Code that an application calls or is called by, and that is rarely the one to fix.
	 */
	private static final List<String> COMMON_LIBRARIES = List.of("kotlin.", "kotlinx.", "scala.", "io.lettuce.",
			"io.grpc.", "io.rsocket.", "io.r2dbc.", "io.micrometer.", "io.vertx.", "org.springframework.", "org.slf4j.",
			"ch.qos.logback.", "org.apache.", "com.google.", "com.fasterxml.", "tools.jackson.", "org.hibernate.",
			"com.zaxxer.", "org.postgresql.", "com.mysql.", "okhttp3.", "okio.");

	private final List<Map.Entry<String, Owner>> prefixes;

	private final Owner unlisted;

	CodeOwners(List<String> applicationPackages) {
		// An application in the unnamed package has no prefix to be known by.
		List<String> application = applicationPackages.stream()
			.filter((name) -> !name.isEmpty())
			.map((name) -> name + ".")
			.toList();
		this.prefixes = Stream
			.of(owned(JDK, Owner.JDK), owned(LOOP, Owner.LOOP), owned(application, Owner.APPLICATION),
					owned(COMMON_LIBRARIES, Owner.COMMON_LIBRARY))
			.flatMap((entries) -> entries)
			.sorted(Comparator.comparingInt((entry) -> -entry.getKey().length()))
			.toList();
		this.unlisted = application.isEmpty() ? Owner.APPLICATION : Owner.OTHER_LIBRARY;
	}

	private static Stream<Map.Entry<String, Owner>> owned(List<String> prefixes, Owner owner) {
		return prefixes.stream().map((prefix) -> Map.entry(prefix, owner));
	}

	Owner of(StackTraceElement frame) {
		String className = frame.getClassName();
		if (className.contains(".io.netty.")) {
			return Owner.LOOP;
		}
		for (Map.Entry<String, Owner> prefix : this.prefixes) {
			if (className.startsWith(prefix.getKey())) {
				return prefix.getValue();
			}
		}
		return this.unlisted;
	}

	/** In the order in which a frame is preferred as the culprit's. */
	enum Owner {

		APPLICATION, OTHER_LIBRARY, COMMON_LIBRARY,

		/** Netty, shaded or not, Reactor, and this project's loop. */
		LOOP,

		JDK

	}

}
