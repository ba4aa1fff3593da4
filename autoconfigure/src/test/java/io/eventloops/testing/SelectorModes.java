package io.eventloops.testing;

import java.nio.channels.Selector;
import java.util.List;

import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.SelectorMode;

/**
 * The selector modes for this JVM. A test tagged {@code selector-modes} runs in two JVMs,
 * which together cover all three.
 */
public final class SelectorModes {

	/** The argument for {@code @MethodSource}. */
	public static final String ALL = "io.eventloops.testing.SelectorModes#all";

	private SelectorModes() {
	}

	public static List<SelectorMode> all() {
		return (optimized() == SelectorMode.INSTRUMENTED) ? List.of(SelectorMode.INSTRUMENTED)
				: List.of(SelectorMode.CALLBACK, SelectorMode.PLAIN);
	}

	/** The mode that a selector gets by default. */
	public static SelectorMode optimized() {
		return Selector.class.getModule().isOpen("sun.nio.ch", SelectorModes.class.getModule())
				? SelectorMode.INSTRUMENTED : SelectorMode.CALLBACK;
	}

	/** Starts a group of one loop in the given mode. */
	public static EventLoopGroupBuilder builder(SelectorMode mode) {
		return new EventLoopGroupBuilder("test").threads(1).disableOptimization(mode == SelectorMode.PLAIN);
	}

}
