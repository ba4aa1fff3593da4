package io.eventloops.internal.selector;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.Selector;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

import io.eventloops.internal.RepeatedWarning;
import io.netty.channel.ChannelException;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoHandle;

/**
 * Netty's {@link IoHandler} for NIO channels, on an optimized selector that is rebuilt
 * when it breaks. Only {@link #wakeup()}, {@link #report()} and {@link #rebuilds()} may
 * be called from outside the loop. The loop decides whether a wake-up is needed; this
 * class always delivers it.
 */
public final class SelectorIoHandler implements IoHandler {

	private static final long MILLISECOND = TimeUnit.MILLISECONDS.toNanos(1);

	/** A timer this close is polled for: the shortest sleep of a selector is 1 ms. */
	private static final long TIMER_SLACK = TimeUnit.MICROSECONDS.toNanos(10);

	private final SelectorOptions options;

	private final RebuildPolicy policy;

	private final RepeatedWarning selectFailed = new RepeatedWarning(SelectorIoHandler.class);

	private final RepeatedWarning rebuilding = new RepeatedWarning(SelectorIoHandler.class);

	private final RepeatedWarning rebuildFailed = new RepeatedWarning(SelectorIoHandler.class);

	private final AtomicLong rebuilds = new AtomicLong();

	private volatile KeySelector selector;

	private volatile boolean woken;

	/**
	 * Opens a selector.
	 * @param options how to open it
	 * @throws ChannelException if it cannot be opened
	 */
	public SelectorIoHandler(SelectorOptions options) {
		this.options = options;
		this.policy = new RebuildPolicy(options.rebuildThreshold());
		try {
			this.selector = new KeySelector(options);
		}
		catch (IOException ex) {
			throw new ChannelException("Could not open a selector", ex);
		}
	}

	/**
	 * Describes the current selector.
	 * @return how it hands over ready keys, and why
	 */
	public SelectorReport report() {
		return this.selector.report();
	}

	public long rebuilds() {
		return this.rebuilds.get();
	}

	@Override
	public int run(IoHandlerContext context) {
		if (this.policy.isRebuildWanted() && this.policy.tryStartRebuild(System.nanoTime())) {
			this.rebuilding.occurred(
					"rebuilding a selector that has failed, keeps returning early or could not be rebuilt before",
					null);
			rebuild();
		}
		KeySelector current = this.selector;
		try {
			if (context.canBlock() && !current.hasReadyKeys()) {
				sleep(current, context);
			}
			else {
				current.selectNow();
			}
		}
		catch (ClosedSelectorException ex) {
			// Its keys are gone with it, so there is nothing to rebuild from.
			throw ex;
		}
		catch (IOException | RuntimeException | OutOfMemoryError ex) {
			// Out of memory, the selector may have dropped a change of interest.
			this.policy.wantRebuild();
			this.selectFailed.occurred("select failed", ex);
			if (context.canBlock()) {
				pause();
			}
		}
		return current.dispatch();
	}

	private static void pause() {
		LockSupport.parkNanos(MILLISECOND);
	}

	private void sleep(KeySelector current, IoHandlerContext context) throws IOException {
		long start = System.nanoTime();
		long delay = context.delayNanos(start);
		if (delay <= TIMER_SLACK) {
			current.selectNow();
			return;
		}
		long timeoutMillis = (delay - TIMER_SLACK - 1) / MILLISECOND + 1;
		current.select(timeoutMillis);
		if (this.woken) {
			this.woken = false;
			this.policy.returnedWithCause();
		}
		else if (current.hasReadyKeys() || Thread.currentThread().isInterrupted()) {
			this.policy.returnedWithCause();
		}
		else if (System.nanoTime() - start >= TimeUnit.MILLISECONDS.toNanos(timeoutMillis) / 2) {
			this.policy.timedOut();
		}
		else if (this.policy.returnedEarly()) {
			pause();
		}
	}

	/**
	 * Moves every channel to a new selector. If none can be opened, the channels stay
	 * where they are and the rebuild is tried again later. Call it from a task.
	 */
	public void rebuild() {
		KeySelector old = this.selector;
		List<KeyRegistration> registrations;
		KeySelector replacement;
		try {
			registrations = registrations(old);
			replacement = new KeySelector(this.options);
		}
		catch (IOException | RuntimeException | OutOfMemoryError ex) {
			this.policy.wantRebuild();
			this.rebuildFailed.occurred("could not open a new selector, keeping the old one", ex);
			return;
		}
		this.selector = replacement;
		this.rebuilds.incrementAndGet();
		Throwable refusal = null;
		for (int i = 0; i < registrations.size(); i++) {
			Throwable failure = registrations.get(i).moveTo(replacement.jdkSelector());
			refusal = (failure != null) ? failure : refusal;
		}
		close(old);
		if (refusal != null) {
			this.rebuildFailed.occurred("closed the channels that the rebuilt selector refused", refusal);
		}
	}

	@Override
	public IoRegistration register(IoHandle handle) throws IOException {
		if (!(handle instanceof NioIoHandle nioHandle)) {
			throw new IllegalArgumentException("An NIO loop cannot serve a " + handle.getClass().getName());
		}
		KeySelector current = this.selector;
		KeyRegistration registration;
		try {
			registration = new KeyRegistration(nioHandle, current.jdkSelector());
		}
		catch (CancelledKeyException ex) {
			// The channel was here before, and only a select drops its old key.
			current.selectNow();
			registration = new KeyRegistration(nioHandle, current.jdkSelector());
		}
		handle.registered();
		return registration;
	}

	@Override
	public void wakeup() {
		this.woken = true;
		this.selector.jdkSelector().wakeup();
	}

	@Override
	public boolean isCompatible(Class<? extends IoHandle> handleType) {
		return NioIoHandle.class.isAssignableFrom(handleType);
	}

	@Override
	public void prepareToDestroy() {
		registrations(this.selector).forEach(KeyRegistration::closeUnlessCancelled);
	}

	@Override
	public void destroy() {
		close(this.selector);
	}

	private static List<KeyRegistration> registrations(KeySelector selector) {
		Selector jdkSelector = selector.jdkSelector();
		return jdkSelector.isOpen() ? jdkSelector.keys().stream().map(KeyRegistration::of).toList() : List.of();
	}

	private void close(KeySelector closing) {
		try {
			closing.close();
		}
		catch (IOException ex) {
			this.rebuildFailed.occurred("could not close a selector", ex);
		}
	}

}
