/**
 * Stops start-up early and clearly on a Spring Boot or Netty that is not supported.
 */
@NullMarked
package io.eventloops.autoconfigure.platform;

import org.jspecify.annotations.NullMarked;
