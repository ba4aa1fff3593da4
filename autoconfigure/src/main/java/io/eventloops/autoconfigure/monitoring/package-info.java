/**
 * Wiring of the endpoint, the health indicator and the meters.
 */
@NullMarked
package io.eventloops.autoconfigure.monitoring;

import org.jspecify.annotations.NullMarked;
