package io.eventloops.watchdog;

import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

import io.eventloops.watchdog.CodeOwners.Owner;
import io.eventloops.watchdog.Culprit.Kind;

/**
 * One stack of a loop's thread, and what can be read from it.
 */
final class LoopStack {

	private static final int MAX_SHOWN = 128;

	/** How many frames are shown at the top, and above the culprit's, around a gap. */
	private static final int SHOWN_BESIDE_GAP = 32;

	private static final Pattern IO_CLASS = Pattern
		.compile("(java\\.(io|net)\\.|sun\\.nio\\.|java\\.lang\\.Process).*");

	/** Where a loop waits for events. The transports of Netty 4.1 are included. */
	private static final Pattern POLLING_CLASS = Pattern.compile(".*io\\.netty\\..*channel\\..*"
			+ "(IoHandler|EventLoop|\\.Native|KeySetSelector|SubmissionQueue)(\\$.*)?|io\\.eventloops\\.(loop|internal)\\..*");

	private final ThreadInfo thread;

	private final List<StackTraceElement> frames;

	/** Of the frames above the start of the loop. */
	private final Owner[] owners;

	private final int loopStart;

	LoopStack(ThreadInfo thread, CodeOwners owners) {
		this.thread = thread;
		this.frames = Arrays.asList(thread.getStackTrace());
		this.loopStart = loopStart(this.frames);
		this.owners = this.frames.stream()
			.limit((this.loopStart > 0) ? this.loopStart : this.frames.size())
			.map(owners::of)
			.toArray(Owner[]::new);
	}

	/** The frame in which Netty calls a loop's {@code run}, or -1. */
	private static int loopStart(List<StackTraceElement> frames) {
		int index = frames.size() - 1;
		while (index >= 0 && !frames.get(index).getClassName().contains(".SingleThreadEventExecutor$")) {
			index--;
		}
		return index;
	}

	/**
	 * Netty's executors without I/O, such as {@code DefaultEventLoop}, are meant to
	 * block.
	 */
	boolean isOfIoLoop() {
		if (this.loopStart <= 0) {
			return false;
		}
		StackTraceElement run = this.frames.get(this.loopStart - 1);
		return run.getMethodName().equals("run") && (run.getClassName().startsWith("io.eventloops.")
				|| (run.getClassName().endsWith("EventLoop") && !run.getClassName().endsWith(".DefaultEventLoop")));
	}

	/**
	 * Whether the loop is polling, or in one of Netty's own non-blocking system calls.
	 */
	boolean isInTransport() {
		return isInNonBlockingCall() || POLLING_CLASS.matcher(this.frames.get(jdkCaller()).getClassName()).matches();
	}

	private boolean isInNonBlockingCall() {
		StackTraceElement top = this.frames.get(0);
		return top.isNativeMethod() && (this.owners[0] == Owner.LOOP
				|| (top.getClassName().startsWith("sun.nio.ch.") && this.owners[jdkCaller()] == Owner.LOOP));
	}

	/** The innermost frame outside the JDK, or the outermost if there is none. */
	private int jdkCaller() {
		int index = 0;
		while (index < this.owners.length - 1 && this.owners[index] == Owner.JDK) {
			index++;
		}
		return index;
	}

	/**
	 * Identifies how the loop entered the code that it runs: by the outermost frame that
	 * is not the loop's or the JDK's. It stays the same during one task or event.
	 */
	String entryPoint() {
		int index = this.owners.length - 1;
		while (index > 0 && this.owners[index].compareTo(Owner.LOOP) >= 0) {
			index--;
		}
		return (this.frames.size() - index) + " " + method(this.frames.get(index));
	}

	/**
	 * Whether the application's code is at work, and has not called back into the loop's.
	 */
	boolean isInApplication() {
		int culprit = culpritIndex();
		return this.owners[culprit] == Owner.APPLICATION
				&& Arrays.stream(this.owners, 0, culprit).noneMatch(Owner.LOOP::equals);
	}

	private int culpritIndex() {
		int best = 0;
		for (int index = 0; index < this.owners.length; index++) {
			// Proxies and the classes of lambdas have no line to show.
			if (this.owners[index].compareTo(this.owners[best]) < 0 || isGenerated(best)) {
				best = isGenerated(index) ? best : index;
			}
		}
		return best;
	}

	private boolean isGenerated(int index) {
		return this.frames.get(index).getClassName().contains("$$");
	}

	/**
	 * Describes the stack.
	 * @param usingCpu whether the thread has just been using a processor, which is all
	 * that tells computing from I/O inside a native library
	 */
	Culprit culprit(boolean usingCpu, RouteFinder routes) {
		int culprit = culpritIndex();
		String call = method(this.frames.get(Math.max(0, jdkCaller() - 1)));
		return new Culprit(text(this.frames.get(culprit)), routes.routeOf(this.frames), call, kind(call, usingCpu),
				shown(culprit), this.thread.getLockName(), this.thread.getLockOwnerName());
	}

	private Kind kind(String call, boolean usingCpu) {
		StackTraceElement top = this.frames.get(0);
		if (method(top).startsWith("java.lang.Thread.sleep") || (this.thread.getLockName() == null
				&& call.equals("java.util.concurrent.locks.LockSupport.parkNanos"))) {
			return Kind.SLEEPING;
		}
		if (this.thread.getThreadState() != Thread.State.RUNNABLE) {
			return Kind.LOCK;
		}
		if (!top.isNativeMethod() || isInNonBlockingCall()) {
			return Kind.COMPUTING;
		}
		boolean io = (this.owners[0] == Owner.JDK) ? IO_CLASS.matcher(top.getClassName()).matches() : !usingCpu;
		return io ? Kind.IO : Kind.COMPUTING;
	}

	/** The frames as text. However deep the stack is, the culprit's is among them. */
	private List<String> shown(int culprit) {
		List<String> lines = new ArrayList<>();
		int index = 0;
		while (index < this.frames.size() && lines.size() < MAX_SHOWN) {
			if (index == SHOWN_BESIDE_GAP && culprit > 3 * SHOWN_BESIDE_GAP) {
				lines.add("... " + (culprit - 2 * SHOWN_BESIDE_GAP) + " more");
				index = culprit - SHOWN_BESIDE_GAP;
			}
			lines.add(text(this.frames.get(index++)));
		}
		if (index < this.frames.size()) {
			lines.add("... " + (this.frames.size() - index) + " more");
		}
		return List.copyOf(lines);
	}

	private static String method(StackTraceElement frame) {
		return frame.getClassName() + "." + frame.getMethodName();
	}

	/** The frame without its class loader and module, which differ from run to run. */
	private static String text(StackTraceElement frame) {
		return new StackTraceElement(frame.getClassName(), frame.getMethodName(), frame.getFileName(),
				frame.getLineNumber())
			.toString();
	}

}
