/**
 * What the wiring needs to put Reactor Netty on a group. Not for use by applications.
 */
@NullMarked
package io.eventloops.reactor.internal;

import org.jspecify.annotations.NullMarked;
