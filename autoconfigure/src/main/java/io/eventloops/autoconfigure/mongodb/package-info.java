/**
 * Wires Spring Boot's reactive MongoDB client to its group.
 */
@NullMarked
package io.eventloops.autoconfigure.mongodb;

import org.jspecify.annotations.NullMarked;
