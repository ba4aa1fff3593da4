/**
 * What only the wiring needs of the endpoints. It may change in any release.
 */
@NullMarked
package io.eventloops.actuate.internal;

import org.jspecify.annotations.NullMarked;
