package io.eventloops.loop;

import java.io.UncheckedIOException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiConsumer;

import io.eventloops.internal.RepeatedWarning;
import io.eventloops.internal.selector.SelectorIoHandler;
import io.eventloops.internal.transport.HandleListener;
import io.eventloops.internal.transport.TrackedHandle;
import io.netty.channel.Channel;
import io.netty.channel.IoEvent;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoRegistration;
import io.netty.util.concurrent.ThreadAwareExecutor;
import org.jspecify.annotations.Nullable;

/**
 * A loop's side of its transport's handler. It opens and closes that handler, knows the
 * registered channels, passes each event on, and wakes the loop only if it sleeps.
 */
final class LoopIoHandler implements IoHandler, HandleListener {

	final LoopCounters counters = LoopCounters.create();

	final SleepState sleep = SleepState.create();

	private final ThreadAwareExecutor loop;

	private final GroupConfiguration configuration;

	private final Runnable endSleep = this::interruptWait;

	private final Set<TrackedHandle> handles = ConcurrentHashMap.newKeySet();

	private final RepeatedWarning openFailed = new RepeatedWarning(LoopIoHandler.class);

	private final RepeatedWarning handlerFailed = new RepeatedWarning(LoopIoHandler.class);

	private volatile @Nullable IoHandler handler;

	/** The last one opened. Its count of rebuilds is still shown once it is closed. */
	private volatile @Nullable SelectorIoHandler selector;

	/** Set from a request to give up the descriptors until the next registration. */
	private volatile @Nullable CompletableFuture<Void> release;

	private @Nullable TrackedHandle postponed;

	private boolean closed;

	private int nextSweepAt;

	LoopIoHandler(ThreadAwareExecutor loop, GroupConfiguration configuration) {
		this.loop = loop;
		this.configuration = configuration;
	}

	/** Asks for the handler to be closed once it has no channel. */
	CompletableFuture<Void> requestRelease() {
		CompletableFuture<Void> released = new CompletableFuture<>();
		CompletableFuture<Void> earlier = this.release;
		if (earlier != null && !earlier.isDone()) {
			return earlier;
		}
		this.release = released;
		return released;
	}

	/**
	 * Opens or closes the handler, before a look. A process that is out of descriptors
	 * keeps its loop: tasks still run, and the next call tries again.
	 */
	void openOrRelease() {
		CompletableFuture<Void> released = this.release;
		if (released == null) {
			try {
				open();
			}
			catch (RuntimeException ex) {
				this.openFailed.occurred("cannot serve channels yet", ex);
			}
		}
		else if (this.handles.isEmpty()) {
			prepareToDestroy();
			destroy();
		}
		else if (!released.isDone() && this.handles.stream().anyMatch(TrackedHandle::isOpen)) {
			released.complete(null);
		}
	}

	private IoHandler open() {
		IoHandler current = this.handler;
		if (current == null) {
			current = this.configuration.transport().open(this.loop, this.configuration.selectorOptions());
			current.initialize();
			this.handler = current;
			this.selector = (current instanceof SelectorIoHandler opened) ? opened : null;
		}
		return current;
	}

	@Override
	public int run(IoHandlerContext context) {
		this.counters.lookStarted();
		submitPostponed();
		IoHandler current = this.handler;
		if (current != null) {
			return current.run(context);
		}
		if (context.canBlock()) {
			this.sleep.park(context.delayNanos(System.nanoTime()));
		}
		return 0;
	}

	/** Ends a sleep, if there is one: at the first event, or when the look returns. */
	void awake() {
		if (this.sleep.isSleeping()) {
			long now = LoopCounters.now();
			this.sleep.end(now);
			this.counters.busyFrom(now);
		}
	}

	@Override
	public void dispatch(TrackedHandle tracked, IoRegistration registration, IoEvent event) {
		awake();
		IoHandle handle = tracked.delegate();
		this.counters.eventStarted(tracked);
		try {
			handle.handle(registration, event);
		}
		catch (Throwable ex) {
			this.handlerFailed.occurred("closing a channel whose I/O handling threw", ex);
			close(handle);
			if (!(handle instanceof Channel.Unsafe)) {
				// A channel deregisters itself when it closes. Other handles need not.
				registration.cancel();
			}
		}
		finally {
			this.counters.eventHandled();
		}
	}

	/** One at a time, since a change that is taken back at all is taken back at once. */
	@Override
	public boolean postpone(TrackedHandle handle) {
		if (!this.loop.isExecutorThread(Thread.currentThread())) {
			return false;
		}
		if (!handle.equals(this.postponed)) {
			submitPostponed();
			this.postponed = handle;
		}
		return true;
	}

	private void submitPostponed() {
		TrackedHandle handle = this.postponed;
		if (handle != null) {
			try {
				handle.submitPostponed();
			}
			catch (UncheckedIOException ex) {
				this.handlerFailed.occurred("closing a channel that could not pause its reading", ex);
				close(handle.delegate());
			}
			this.postponed = null;
		}
	}

	@Override
	public IoRegistration register(IoHandle handle) throws Exception {
		if (this.closed) {
			throw new RejectedExecutionException(Thread.currentThread().getName() + " has shut down");
		}
		if (!isCompatible(handle.getClass())) {
			throw new IllegalArgumentException(handle.getClass().getName() + " is not of this loop's transport");
		}
		if (this.release != null) {
			completeRelease();
			this.release = null;
		}
		removeAbandoned();
		TrackedHandle tracked = this.configuration.transport().track(handle, this);
		this.handles.add(tracked);
		try {
			tracked.registeredAs(open().register(tracked));
			return tracked;
		}
		catch (Throwable ex) {
			removed(tracked);
			throw ex;
		}
	}

	/**
	 * Drops handles that closed their socket without cancelling their registration. It
	 * looks each time their number has doubled, which is constant time per registration.
	 */
	private void removeAbandoned() {
		if (this.handles.size() >= this.nextSweepAt) {
			this.handles.removeIf(TrackedHandle::isAbandoned);
			this.nextSweepAt = 2 * this.handles.size() + 1;
		}
	}

	@Override
	public void removed(TrackedHandle handle) {
		this.handles.remove(handle);
	}

	int channelCount() {
		return this.handles.size();
	}

	void forEachChannel(BiConsumer<Channel, TrackedHandle> action) {
		for (TrackedHandle handle : this.handles) {
			Channel channel = handle.channel();
			if (channel != null) {
				action.accept(channel, handle);
			}
		}
	}

	@Nullable SelectorStatus selectorStatus() {
		SelectorIoHandler opened = this.selector;
		return (opened != null) ? SelectorStatus.of(opened) : this.configuration.trialSelector();
	}

	void rebuildSelector() {
		if (this.handler instanceof SelectorIoHandler opened) {
			opened.rebuild();
		}
	}

	@Override
	public void wakeup() {
		this.sleep.wake(this.endSleep);
	}

	private void interruptWait() {
		IoHandler current = this.handler;
		if (current != null) {
			current.wakeup();
		}
		else {
			this.sleep.unpark();
		}
	}

	@Override
	public boolean isCompatible(Class<? extends IoHandle> handleType) {
		return this.configuration.transport().handleType().isAssignableFrom(handleType);
	}

	@Override
	public void prepareToDestroy() {
		IoHandler current = this.handler;
		if (current != null) {
			current.prepareToDestroy();
		}
	}

	/** Closes every channel, also those a broken handler has lost, and takes no more. */
	void closeChannels() {
		this.closed = true;
		this.handles.forEach(this::close);
	}

	@Override
	public void destroy() {
		IoHandler current = this.handler;
		if (current != null) {
			this.handler = null;
			current.destroy();
			this.handles.clear();
		}
		completeRelease();
	}

	private void completeRelease() {
		CompletableFuture<Void> released = this.release;
		if (released != null) {
			released.complete(null);
		}
	}

	private void close(IoHandle handle) {
		try {
			handle.close();
		}
		catch (Exception | OutOfMemoryError ex) {
			this.handlerFailed.occurred("could not close a channel", ex);
		}
	}

}
