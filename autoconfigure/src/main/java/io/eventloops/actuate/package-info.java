/**
 * The Actuator endpoint and health indicator.
 */
@NullMarked
package io.eventloops.actuate;

import org.jspecify.annotations.NullMarked;
