/**
 * Wires Spring Boot's gRPC server and channels to their group.
 */
@NullMarked
package io.eventloops.autoconfigure.grpc;

import org.jspecify.annotations.NullMarked;
