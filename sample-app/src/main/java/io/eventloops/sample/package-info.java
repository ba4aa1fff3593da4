/**
 * A publish/subscribe server on the starter's loops, with a live view of them.
 */
@NullMarked
package io.eventloops.sample;

import org.jspecify.annotations.NullMarked;
