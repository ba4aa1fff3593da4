/**
 * Opens NIO selectors, collects their ready keys and hands them to Netty's channels.
 */
@NullMarked
package io.eventloops.selector;

import org.jspecify.annotations.NullMarked;
