/**
 * Watches loops from outside for stalls and lag.
 */
@NullMarked
package io.eventloops.watchdog;

import org.jspecify.annotations.NullMarked;
