package io.eventloops.loop;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

import io.eventloops.testing.EchoServer;
import io.netty.channel.EventLoop;

import static io.eventloops.loop.OneLoop.eventually;

/**
 * Programs for a JVM with a heap of 64 MB.
 */
final class SmallHeapScenarios {

	private SmallHeapScenarios() {
	}

	/** Keeps the heap full for a second, while the loop has traffic, tasks and timers. */
	static final class FullHeap {

		private static Object[] ballast;

		static byte[] garbage;

		public static void main(String[] args) throws Exception {
			try (Contender.Running running = LoopContractTests.forkedContender().start();
					EchoServer server = running.serve(new EchoServer.Echo());
					Socket socket = server.connect()) {
				EventLoop loop = running.loop();
				AtomicInteger ticks = new AtomicInteger();
				loop.scheduleWithFixedDelay(ticks::incrementAndGet, 0, 1, TimeUnit.MILLISECONDS);
				// A class whose initializer runs out of memory is lost for good, on any
				// loop.
				server.echo("warm");
				loop.execute(() -> {
					throw new IllegalStateException("warm");
				});
				loop.submit(OneLoop.NOTHING).get();
				press(loop, socket.getOutputStream());
				int before = ticks.get();
				eventually().until(() -> ticks.get() > before + 1);
				System.out
					.println("afterwards: " + server.echo("ping") + ", " + loop.submit(() -> "task").get() + ", timer");
			}
		}

		private static void press(EventLoop loop, OutputStream peer) {
			byte[] message = new byte[64];
			Runnable allocating = () -> garbage = new byte[1000];
			for (long end = Long.MAX_VALUE; System.nanoTime() < end;) {
				try {
					for (int i = 0; i < 300; i++) {
						loop.execute((i == 0) ? allocating : OneLoop.NOTHING);
					}
					peer.write(message);
				}
				catch (OutOfMemoryError | IOException ex) {
					// Either is to be expected now.
				}
				try {
					for (int size = 1 << 16; size > 0; size /= 16) {
						fill(size);
					}
					end = Math.min(end, System.nanoTime() + 1_000_000_000);
				}
				catch (OutOfMemoryError ex) {
					// Linking a call or leaving compiled code can need memory too.
				}
			}
			ballast = null;
		}

		private static void fill(int size) {
			try {
				while (true) {
					Object[] next = new Object[size];
					next[0] = ballast;
					ballast = next;
				}
			}
			catch (OutOfMemoryError ex) {
				// Full, for this size.
			}
		}

	}

	/** Produces 150 MB of tasks, faster than they run. */
	static final class Flood {

		public static void main(String[] args) throws Exception {
			try (Contender.Running running = LoopContractTests.forkedContender().start()) {
				EventLoop loop = running.loop();
				AtomicLong bytes = new AtomicLong();
				for (int i = 0; i < 150_000; i++) {
					byte[] payload = new byte[1024];
					loop.execute(() -> {
						OneLoop.spin(5000);
						bytes.addAndGet(payload.length);
					});
				}
				System.out.println(loop.submit(bytes::get).get() / 1024 + " tasks ran");
			}
		}

	}

}
