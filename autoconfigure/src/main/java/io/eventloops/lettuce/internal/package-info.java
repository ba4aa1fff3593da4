/**
 * The adapter for Lettuce. Not for use by applications.
 */
@NullMarked
package io.eventloops.lettuce.internal;

import org.jspecify.annotations.NullMarked;
