/**
 * The adapter for gRPC. Not for use by applications.
 */
@NullMarked
package io.eventloops.grpc.internal;

import org.jspecify.annotations.NullMarked;
