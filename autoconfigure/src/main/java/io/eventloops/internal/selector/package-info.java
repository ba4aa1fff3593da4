/**
 * Opens a selector, collects its ready keys and rebuilds it. Not for use by applications.
 */
@NullMarked
package io.eventloops.internal.selector;

import org.jspecify.annotations.NullMarked;
