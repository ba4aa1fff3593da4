/**
 * Wires load shedding into the WebFlux server.
 */
@NullMarked
package io.eventloops.autoconfigure.shedding;

import org.jspecify.annotations.NullMarked;
