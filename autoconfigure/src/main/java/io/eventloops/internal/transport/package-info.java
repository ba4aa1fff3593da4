/**
 * What differs between NIO, epoll, io_uring and kqueue. Not for use by applications.
 */
@NullMarked
package io.eventloops.internal.transport;

import org.jspecify.annotations.NullMarked;
