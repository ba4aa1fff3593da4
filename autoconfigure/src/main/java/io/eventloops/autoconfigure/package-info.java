/**
 * Properties and Spring Boot wiring of the event loop groups.
 */
@NullMarked
package io.eventloops.autoconfigure;

import org.jspecify.annotations.NullMarked;
