/**
 * What the auto-configurations share. Not for use by applications.
 */
@NullMarked
package io.eventloops.autoconfigure.internal;

import org.jspecify.annotations.NullMarked;
