/**
 * Bounded trouble to watch in the live view: traffic, short holds, a stall, a task flood,
 * too many requests and a rebuild.
 */
@NullMarked
package io.eventloops.sample.drill;

import org.jspecify.annotations.NullMarked;
