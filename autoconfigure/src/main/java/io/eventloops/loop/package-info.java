/**
 * Event loops, their groups and task limits. Start at
 * {@link io.eventloops.loop.EventLoopGroupBuilder}.
 */
@NullMarked
package io.eventloops.loop;

import org.jspecify.annotations.NullMarked;
