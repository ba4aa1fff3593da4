package io.eventloops.internal.selector;

import java.nio.channels.spi.SelectorProvider;

/**
 * How selectors are opened and when they are replaced.
 *
 * @param provider opens the selectors
 * @param disableOptimization whether to keep the selector's own key set
 * @param rebuildThreshold early returns in a row that cause a rebuild; 0 for never
 */
public record SelectorOptions(SelectorProvider provider, boolean disableOptimization, int rebuildThreshold) {
}
