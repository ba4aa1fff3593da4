/**
 * Micrometer meters of the loops.
 */
@NullMarked
package io.eventloops.metrics;

import org.jspecify.annotations.NullMarked;
