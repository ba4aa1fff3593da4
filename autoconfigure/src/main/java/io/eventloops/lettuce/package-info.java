/**
 * Runs Lettuce's connections on a managed group.
 */
@NullMarked
package io.eventloops.lettuce;

import org.jspecify.annotations.NullMarked;
