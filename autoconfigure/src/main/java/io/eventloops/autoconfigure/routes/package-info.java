/**
 * Finds the WebFlux route or gRPC method of a stack, with no work for each request.
 */
@NullMarked
package io.eventloops.autoconfigure.routes;

import org.jspecify.annotations.NullMarked;
