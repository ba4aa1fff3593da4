/**
 * The {@code eventloops.*} properties, read strictly. Not for use by applications.
 */
@NullMarked
package io.eventloops.autoconfigure.internal.properties;

import org.jspecify.annotations.NullMarked;
