/**
 * Wires Spring Boot's Lettuce client to its group.
 */
@NullMarked
package io.eventloops.autoconfigure.lettuce;

import org.jspecify.annotations.NullMarked;
