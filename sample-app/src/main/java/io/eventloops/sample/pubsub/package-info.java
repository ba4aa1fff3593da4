/**
 * A line-based TCP publish/subscribe server.
 */
@NullMarked
package io.eventloops.sample.pubsub;

import org.jspecify.annotations.NullMarked;
