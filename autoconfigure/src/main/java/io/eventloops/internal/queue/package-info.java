/**
 * The task queue of a loop, its limits, and who waits. Not for use by applications.
 */
@NullMarked
package io.eventloops.internal.queue;

import org.jspecify.annotations.NullMarked;
