/**
 * What the internal packages share. Not for use by applications.
 */
@NullMarked
package io.eventloops.internal;

import org.jspecify.annotations.NullMarked;
