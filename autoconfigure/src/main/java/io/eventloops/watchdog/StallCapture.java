package io.eventloops.watchdog;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

import org.jspecify.annotations.Nullable;

/**
 * Finds out where a loop is stuck.
 */
final class StallCapture {

	private static final int MAX_FRAMES = 256;

	/**
	 * Code that an application calls or is called by, and that is rarely the one to fix.
	 */
	private static final List<String> INFRASTRUCTURE = List.of("java.", "javax.", "jdk.", "sun.", "com.sun.", "kotlin.",
			"kotlinx.", "scala.", "io.netty.", "reactor.", "io.lettuce.", "io.grpc.", "io.rsocket.", "io.r2dbc.",
			"io.micrometer.", "org.springframework.", "org.slf4j.", "ch.qos.logback.", "org.apache.", "com.google.",
			"com.fasterxml.", "tools.jackson.", "org.hibernate.", "com.zaxxer.", "org.postgresql.", "com.mysql.",
			"okhttp3.", "okio.");

	/** Frames from these down are the loop calling the culprit. */
	private static final Set<String> LOOP_ENTRIES = Set.of("io.eventloops.loop.ManagedEventLoop",
			"io.eventloops.loop.ManagedEventLoop$Hooks", "io.eventloops.loop.LoopIoHandler");

	private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

	@Nullable Stall capture(Thread loop, Duration held) {
		ThreadInfo info = this.threads.getThreadInfo(loop.getId(), MAX_FRAMES);
		if (info == null || info.getStackTrace().length == 0) {
			return null;
		}
		StackTraceElement[] stack = info.getStackTrace();
		return new Stall(info.getThreadName(), Instant.now().minus(held), held, text(culprit(stack)),
				Arrays.stream(stack).map(StallCapture::text).toList(), info.getLockName(), info.getLockOwnerName());
	}

	private static StackTraceElement culprit(StackTraceElement[] stack) {
		for (StackTraceElement frame : stack) {
			String className = frame.getClassName();
			if (LOOP_ENTRIES.contains(className)) {
				break;
			}
			if (INFRASTRUCTURE.stream().noneMatch(className::startsWith) && !className.contains("$$")) {
				return frame;
			}
		}
		return stack[0];
	}

	/** The frame without its class loader and module, which differ from run to run. */
	private static String text(StackTraceElement frame) {
		return new StackTraceElement(frame.getClassName(), frame.getMethodName(), frame.getFileName(),
				frame.getLineNumber())
			.toString();
	}

}
