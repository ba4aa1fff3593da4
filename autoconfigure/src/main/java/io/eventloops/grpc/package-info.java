/**
 * Runs gRPC's Netty servers and channels on a managed group.
 */
@NullMarked
package io.eventloops.grpc;

import org.jspecify.annotations.NullMarked;
