/**
 * Bounded trouble to watch in the live view: traffic, a stall, a task flood and a
 * rebuild.
 */
@NullMarked
package io.eventloops.sample.drill;

import org.jspecify.annotations.NullMarked;
