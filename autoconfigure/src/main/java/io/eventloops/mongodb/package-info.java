/**
 * Runs the connections of MongoDB's reactive driver on a managed group.
 */
@NullMarked
package io.eventloops.mongodb;

import org.jspecify.annotations.NullMarked;
