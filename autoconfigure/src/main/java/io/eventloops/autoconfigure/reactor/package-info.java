/**
 * Wires Reactor Netty, and Actuator's server on it, to their groups.
 */
@NullMarked
package io.eventloops.autoconfigure.reactor;

import org.jspecify.annotations.NullMarked;
