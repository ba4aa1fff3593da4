/**
 * The {@code eventloops.*} properties, read strictly. Not for use by applications.
 */
@NullMarked
package io.eventloops.autoconfigure.properties;

import org.jspecify.annotations.NullMarked;
