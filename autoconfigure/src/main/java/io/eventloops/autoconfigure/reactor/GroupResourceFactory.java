package io.eventloops.autoconfigure.reactor;

import io.eventloops.reactor.GlobalLoops;
import io.eventloops.reactor.GroupLoops;
import org.jspecify.annotations.Nullable;
import reactor.netty.resources.LoopResources;

import org.springframework.http.client.ReactorResourceFactory;

/**
 * Spring's factory with its usual connection pools, but with this context's group for
 * loops. Without a group it is Spring's factory unchanged.
 */
final class GroupResourceFactory extends ReactorResourceFactory {

	private final GlobalLoopsOffer offer;

	private final @Nullable GroupLoops loops;

	/** The superclass cannot be stopped without disposing of the JVM-wide resources. */
	private volatile boolean stopped;

	GroupResourceFactory(GlobalLoopsOffer offer) {
		GroupLoops loops = offer.loops();
		this.offer = offer;
		this.loops = loops;
		if (loops != null) {
			// Used where global resources are turned off, as Boot's test support does.
			super.setLoopResourcesSupplier(() -> loops);
		}
	}

	@Override
	public LoopResources getLoopResources() {
		LoopResources configured = super.getLoopResources();
		boolean replace = isUseGlobalResources() && !GlobalLoops.http().isCustom();
		return (this.loops != null && replace) ? this.loops : configured;
	}

	@Override
	public void start() {
		this.offer.renew();
		super.start();
		this.stopped = false;
	}

	@Override
	public void stop() {
		this.stopped = true;
		if (this.loops == null || !isUseGlobalResources()) {
			super.stop();
			return;
		}
		GlobalLoops.http().unlessShared(this.loops, () -> {
			super.stop();
			// Beans may still call out as they are destroyed.
			this.offer.renew();
		});
	}

	@Override
	public boolean isRunning() {
		return !this.stopped && super.isRunning();
	}

}
