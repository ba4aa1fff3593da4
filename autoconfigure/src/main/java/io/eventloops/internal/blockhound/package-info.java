/**
 * Tells BlockHound where a loop waits on purpose. Not for use by applications.
 */
@NullMarked
package io.eventloops.internal.blockhound;

import org.jspecify.annotations.NullMarked;
