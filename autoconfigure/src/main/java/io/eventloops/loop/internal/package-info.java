/**
 * What other packages need of the loops and their settings. Not for use by applications.
 */
@NullMarked
package io.eventloops.loop.internal;

import org.jspecify.annotations.NullMarked;
