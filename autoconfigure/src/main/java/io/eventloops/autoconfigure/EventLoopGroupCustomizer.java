package io.eventloops.autoconfigure;

import io.eventloops.loop.EventLoopGroupBuilder;

/**
 * A bean that adjusts groups before they are built. Customizers run in {@code @Order},
 * after the properties are applied, for every group. <pre>{@code
 * EventLoopGroupCustomizer ingestThreads() {
 *     return (builder) -> {
 *         if (builder.name().equals("ingest")) {
 *             builder.threads(partitions);
 *         }
 *     };
 * }
 * }</pre>
 */
@FunctionalInterface
public interface EventLoopGroupCustomizer {

	/**
	 * Adjusts one group.
	 * @param builder the group's builder
	 */
	void customize(EventLoopGroupBuilder builder);

}
