/**
 * The adapter for MongoDB. Not for use by applications.
 */
@NullMarked
package io.eventloops.mongodb.internal;

import org.jspecify.annotations.NullMarked;
