package io.eventloops.loop;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;

import io.eventloops.selector.RepeatedWarning;
import io.eventloops.selector.SelectorIoHandler;
import io.eventloops.selector.SelectorOptions;
import io.eventloops.selector.SelectorStatus;
import io.netty.channel.Channel;
import io.netty.channel.IoEvent;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoRegistration;
import io.netty.util.concurrent.ThreadAwareExecutor;
import org.jspecify.annotations.Nullable;

/**
 * A loop's side of its transport's handler: it opens that handler on first use, knows the
 * registered channels, and lets each event through to its channel.
 */
final class IoDriver implements IoHandler {

	private final TransportSupport transport;

	private final SelectorOptions options;

	private final boolean repeatsEvents;

	private final TaskQueue tasks;

	private final Activity activity;

	private final Sleep sleep;

	private final Set<TrackedHandle> handles = ConcurrentHashMap.newKeySet();

	private final RepeatedWarning openFailed = new RepeatedWarning(IoDriver.class);

	private final RepeatedWarning handlerFailed = new RepeatedWarning(IoDriver.class);

	private @Nullable ThreadAwareExecutor loop;

	private volatile @Nullable IoHandler handler;

	private boolean closed;

	private int nextSweepAt;

	IoDriver(TransportSupport transport, SelectorOptions options, TaskQueue tasks, Activity activity, Sleep sleep) {
		this.transport = transport;
		this.options = options;
		this.repeatsEvents = transport.repeatsEvents();
		this.tasks = tasks;
		this.activity = activity;
		this.sleep = sleep;
	}

	IoDriver attachTo(ThreadAwareExecutor loop) {
		this.loop = loop;
		return this;
	}

	/**
	 * Opens the handler if it is not open yet. A process that is out of descriptors keeps
	 * its loop: tasks still run, and the next call tries again.
	 */
	void tryOpen() {
		try {
			open();
		}
		catch (RuntimeException ex) {
			this.openFailed.occurred("cannot serve channels yet", ex);
		}
	}

	private IoHandler open() {
		IoHandler current = this.handler;
		if (current == null) {
			current = this.transport.open(Objects.requireNonNull(this.loop), this.options);
			current.initialize();
			this.handler = current;
		}
		return current;
	}

	@Override
	public int run(IoHandlerContext context) {
		IoHandler current = this.handler;
		if (current != null) {
			return current.run(context);
		}
		if (context.canBlock()) {
			this.sleep.park(context.delayNanos(System.nanoTime()));
		}
		return 0;
	}

	/**
	 * Lets an event through, unless the tasks that this handle's last event queued are
	 * still waiting. Tasks get only a slice between two polls, so without that rule a
	 * fast sender could queue work quicker than the loop runs it.
	 * @param lastTicket the last task that the handle has queued
	 * @return the same, after this event
	 */
	long dispatch(IoHandle handle, IoRegistration registration, IoEvent event, long lastTicket) {
		this.sleep.end();
		if (this.repeatsEvents && lastTicket > this.tasks.taken()) {
			return lastTicket;
		}
		long before = this.tasks.lastOwnTicket();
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
		this.activity.eventHandled();
		long after = this.tasks.lastOwnTicket();
		return (after != before) ? after : lastTicket;
	}

	@Override
	public IoRegistration register(IoHandle handle) throws Exception {
		if (this.closed) {
			throw new RejectedExecutionException(Thread.currentThread().getName() + " has shut down");
		}
		if (!isCompatible(handle.getClass())) {
			throw new IllegalArgumentException(handle.getClass().getName() + " is not of this loop's transport");
		}
		forgetAbandoned();
		TrackedHandle tracked = this.transport.track(handle, this);
		this.handles.add(tracked);
		try {
			tracked.registeredAs(open().register(tracked));
			return tracked;
		}
		catch (Exception ex) {
			forget(tracked);
			throw ex;
		}
	}

	/**
	 * Drops handles that closed their socket without cancelling their registration. It
	 * looks each time their number has doubled, which is constant time per registration.
	 */
	private void forgetAbandoned() {
		if (this.handles.size() >= this.nextSweepAt) {
			this.handles.removeIf(TrackedHandle::isAbandoned);
			this.nextSweepAt = 2 * this.handles.size() + 1;
		}
	}

	void forget(TrackedHandle handle) {
		this.handles.remove(handle);
	}

	int channelCount() {
		return this.handles.size();
	}

	List<Channel> channels() {
		return this.handles.stream().map(TrackedHandle::channel).filter(Objects::nonNull).toList();
	}

	@Nullable SelectorStatus selectorStatus() {
		return (this.handler instanceof SelectorIoHandler selector) ? selector.status() : null;
	}

	void rebuildSelector() {
		if (this.handler instanceof SelectorIoHandler selector) {
			selector.rebuild();
		}
	}

	@Override
	public void wakeup() {
		if (this.sleep.claimWakeup()) {
			IoHandler current = this.handler;
			if (current != null) {
				current.wakeup();
			}
			else {
				this.sleep.unpark();
			}
		}
	}

	@Override
	public boolean isCompatible(Class<? extends IoHandle> handleType) {
		return this.transport.handleType().isAssignableFrom(handleType);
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
			current.destroy();
		}
		this.handles.clear();
	}

	private void close(IoHandle handle) {
		try {
			handle.close();
		}
		catch (Exception ex) {
			this.handlerFailed.occurred("could not close a channel", ex);
		}
	}

}
