/**
 * Runs Reactor Netty on managed event loops.
 */
@NullMarked
package io.eventloops.reactor;

import org.jspecify.annotations.NullMarked;
