package io.eventloops.internal.transport;

import io.netty.channel.IoHandle;
import io.netty.channel.IoOps;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollIoOps;
import io.netty.channel.unix.FileDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * A handle on epoll, whose pause in reading reaches the kernel only if it lasts. Reactor
 * Netty pauses and resumes within one event for every request, and each change is a
 * system call. The kernel's copy matters only at the next look at the sockets.
 */
final class TrackedEpollHandle extends TrackedHandle implements EpollIoHandle {

	/** What the kernel was last told. */
	private EpollIoOps submitted = EpollIoOps.valueOf(0);

	private @Nullable EpollIoOps postponed;

	TrackedEpollHandle(IoHandle handle, HandleListener listener) {
		super(handle, listener);
	}

	@Override
	public FileDescriptor fd() {
		return ((EpollIoHandle) delegate()).fd();
	}

	@Override
	public long submit(IoOps ops) {
		if (!(ops instanceof EpollIoOps wanted)) {
			return super.submit(ops);
		}
		if (this.postponed != null && wanted.equals(this.submitted)) {
			this.postponed = null;
			return wanted.value();
		}
		if (onlyPausesReading(wanted) && listener().postpone(this)) {
			this.postponed = wanted;
			return wanted.value();
		}
		return submitNow(wanted);
	}

	/**
	 * Netty's channels read level-triggered. Another handle may rely on each change to
	 * arm an edge, and a change to no operations removes the descriptor.
	 */
	private boolean onlyPausesReading(EpollIoOps wanted) {
		return channel() != null && this.submitted.contains(EpollIoOps.EPOLLIN) && wanted.value() != 0
				&& wanted.value() == (this.submitted.value() & ~EpollIoOps.EPOLLIN.value());
	}

	@Override
	public void submitPostponed() {
		// The number of a closed descriptor may belong to another channel by now.
		if (this.postponed != null && fd().isOpen()) {
			submitNow(this.postponed);
		}
	}

	private long submitNow(EpollIoOps wanted) {
		long result = super.submit(wanted);
		this.submitted = wanted;
		this.postponed = null;
		return result;
	}

}
