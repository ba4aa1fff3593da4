package io.eventloops.loop;

import java.util.function.Predicate;

import io.eventloops.selector.SelectorOptions;
import io.eventloops.selector.SelectorStatus;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a group's loops are made from.
 *
 * @param settings the settings in effect
 * @param transport the transport's classes
 * @param selectorOptions how NIO loops open their selectors
 * @param trialSelector what a selector opened on trial got, which stands in for that of a
 * loop that has not started; {@code null} on a native transport
 * @param threads starts the loops' threads
 * @param nonBlockingThreads producers that must never wait
 */
record GroupPlan(GroupSettings settings, TransportSupport transport, SelectorOptions selectorOptions,
		@Nullable SelectorStatus trialSelector, LoopThreads threads, Predicate<Thread> nonBlockingThreads) {
}
