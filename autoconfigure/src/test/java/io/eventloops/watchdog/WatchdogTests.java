package io.eventloops.watchdog;

import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.LoopState;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.Transport;
import io.eventloops.testing.EchoServer;
import io.eventloops.testing.HeldLoop;
import io.eventloops.testing.LogCapture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ServerChannel;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

class WatchdogTests {

	private final LogCapture log = new LogCapture();

	private ManagedEventLoopGroup group;

	private LoopMonitor loop;

	private Watchdog watchdog;

	private void start(Transport transport, int thresholdMillis) {
		this.group = new EventLoopGroupBuilder("watched").threads(1)
			.stallThreshold(Duration.ofMillis(thresholdMillis))
			.build(transport);
		this.loop = this.group.monitors().get(0);
		this.watchdog = Watchdog.start(List.of(this.group));
	}

	@AfterEach
	void close() {
		this.log.close();
		if (this.group != null) {
			this.watchdog.close();
			this.group.close();
		}
	}

	@ParameterizedTest
	@CsvSource({ "NIO, io.netty.channel.socket.nio.NioServerSocketChannel",
			"EPOLL, io.netty.channel.epoll.EpollServerSocketChannel",
			"IO_URING, io.netty.channel.uring.IoUringServerSocketChannel" })
	void aSleepInAHandlerIsNamedAndShowsAsLagWhileItLasts(Transport transport, String server) throws Exception {
		assumeTrue(transport.isAvailable(), transport + " is not available here");
		start(transport, 20);
		AtomicLong reportedLag = new AtomicLong();
		this.watchdog.onLag(this.loop, reportedLag::set);
		SleepingHandler handler = new SleepingHandler();
		try (EchoServer echo = new EchoServer(this.group, Class.forName(server).asSubclass(ServerChannel.class),
				handler); Socket socket = echo.connect()) {
			socket.getOutputStream().write(1);
			try {
				Stall stall = awaitStallIn("SleepingHandler.channelRead");
				assertThat(stall.stack().get(0)).startsWith("java.lang.Thread.sleep");
				await().until(() -> reportedLag.get() > Duration.ofMillis(100).toNanos());
				assertThat(this.loop.snapshot().load().lag()).isGreaterThan(Duration.ofMillis(100));
				assertThat(this.loop.snapshot().tasks().pending()).as("the probe is no task").isZero();
				assertThat(this.log.containing("stalled for"))
					.anyMatch((line) -> line.startsWith("WARN eventloop-watched-0")
							&& line.contains("\tat " + SleepingHandler.class.getName() + ".channelRead"));
			}
			finally {
				handler.done = true;
			}
			assertThat(socket.getInputStream().read()).isEqualTo(1);
		}
		await().until(() -> this.loop.snapshot().load().lag().isZero() && reportedLag.get() == 0);
		assertThat(this.watchdog.currentStall(this.loop)).isNull();
	}

	@Test
	void repeatsAreCountedAndNotLoggedAgain() throws Exception {
		start(Transport.NIO, 20);
		for (int i = 0; i < 3; i++) {
			try (HeldLoop held = HeldLoop.hold(this.group)) {
				awaitStallIn("HeldLoop.block");
			}
		}
		await().until(() -> heldSite() != null && heldSite().count() == 3);
		assertThat(heldSite().total()).isGreaterThan(heldSite().longest())
			.isGreaterThanOrEqualTo(Duration.ofMillis(60));
		assertThat(this.loop.snapshot().load().stalls()).isGreaterThanOrEqualTo(3);
		assertThat(this.log.containing("in " + heldSite().last().frame())).satisfiesExactly(
				(line) -> assertThat(line).startsWith("WARN eventloop-watched-0 has been stalled"),
				(line) -> assertThat(line).startsWith("INFO eventloop-watched-0 has recovered"));
	}

	@Test
	void theOwnerOfTheLockIsNamedOnOneLine() {
		start(Transport.NIO, 20);
		ReentrantLock lock = new ReentrantLock();
		String name = Thread.currentThread().getName();
		Thread.currentThread().setName("owner\nERROR forged");
		lock.lock();
		try {
			this.group.execute(() -> passThrough(lock));
			Stall stall = awaitStallIn("passThrough");
			assertThat(stall.lockOwner()).isEqualTo("owner\nERROR forged");
			assertThat(stall.lock()).contains("ReentrantLock");
			await().until(() -> this.log.containing("held by thread 'owner?ERROR forged'").size() == 1);
		}
		finally {
			lock.unlock();
			Thread.currentThread().setName(name);
		}
	}

	@Test
	void aStallIsWrittenToAFlightRecording(@TempDir Path directory) throws Exception {
		Path file = directory.resolve("stalls.jfr");
		try (Recording recording = new Recording()) {
			recording.enable("io.eventloops.Stall");
			recording.start();
			start(Transport.NIO, 20);
			try (HeldLoop held = HeldLoop.hold(this.group)) {
				awaitStallIn("HeldLoop.block");
			}
			await().until(() -> heldSite() != null);
			this.watchdog.close();
			recording.dump(file);
		}
		assertThat(RecordingFile.readAllEvents(file)).anySatisfy((event) -> {
			assertThat(event.getString("loop")).isEqualTo("eventloop-watched-0");
			assertThat(event.getString("frame")).contains("HeldLoop.block");
			assertThat(event.getDuration("held")).isGreaterThanOrEqualTo(Duration.ofMillis(20));
		});
	}

	@Test
	void anIdleLoopIsNeitherStalledNorWoken() throws Exception {
		start(Transport.NIO, 400);
		assertThat(this.loop.state()).isEqualTo(LoopState.NOT_STARTED);
		this.group.submit(() -> "start").get();
		awaitLooks(4);
		long wakeups = this.loop.snapshot().io().wakeups();
		awaitLooks(24);
		assertThat(this.loop.snapshot().load().stalls()).isZero();
		assertThat(this.loop.snapshot().io().wakeups()).isLessThanOrEqualTo(wakeups + 1);
	}

	@Test
	void aLoopBusyWithShortTasksIsUtilizedAndNotStalled() throws Exception {
		start(Transport.NIO, 400);
		AtomicBoolean running = new AtomicBoolean(true);
		this.group.execute(new Runnable() {

			@Override
			public void run() {
				if (running.get()) {
					WatchdogTests.this.group.execute(this);
				}
			}

		});
		awaitLooks(32);
		await().until(() -> this.loop.snapshot().load().utilization() > 0.9);
		running.set(false);
		assertThat(this.loop.snapshot().load().stalls()).isZero();
		assertThat(this.loop.snapshot().load().busy()).isGreaterThan(Duration.ofMillis(400));
		await().until(() -> this.loop.snapshot().load().utilization() < 0.2);
	}

	@Test
	void oneLongBatchOfShortHandlersIsNotAStall() throws Exception {
		start(Transport.NIO, 400);
		List<Socket> sockets = new ArrayList<>();
		try (EchoServer echo = new EchoServer(this.group, io.netty.channel.socket.nio.NioServerSocketChannel.class,
				new BriefHandler())) {
			for (int i = 0; i < 80; i++) {
				sockets.add(echo.connect());
			}
			await().until(() -> this.loop.snapshot().channels() == 81);
			CompletableFuture<Void> written = new CompletableFuture<>();
			this.group.execute(written::join);
			for (Socket socket : sockets) {
				socket.getOutputStream().write(1);
			}
			written.complete(null);
			for (Socket socket : sockets) {
				assertThat(socket.getInputStream().read()).isEqualTo(1);
				socket.close();
			}
		}
		assertThat(this.log.containing("stalled for")).noneMatch((line) -> line.contains("BriefHandler"));
	}

	private void awaitLooks(int count) throws InterruptedException {
		CountDownLatch looks = new CountDownLatch(count);
		this.watchdog.onLag(this.loop, (lag) -> looks.countDown());
		looks.await();
	}

	private Stall awaitStallIn(String method) {
		return await().pollInterval(Duration.ofMillis(5))
			.until(() -> this.watchdog.currentStall(this.loop),
					(stall) -> stall != null && stall.frame().contains(method));
	}

	private StallSite heldSite() {
		return this.watchdog.pastStalls()
			.stream()
			.filter((site) -> site.last().frame().contains("HeldLoop.block"))
			.findFirst()
			.orElse(null);
	}

	private static void passThrough(ReentrantLock lock) {
		lock.lock();
		try {
			assertThat(lock.isHeldByCurrentThread()).isTrue();
		}
		finally {
			lock.unlock();
		}
	}

	@ChannelHandler.Sharable
	private static final class SleepingHandler extends ChannelInboundHandlerAdapter {

		private volatile boolean done;

		@Override
		public void channelRead(ChannelHandlerContext context, Object message) throws InterruptedException {
			while (!this.done) {
				Thread.sleep(100);
			}
			context.writeAndFlush(message);
		}

	}

	@ChannelHandler.Sharable
	private static final class BriefHandler extends ChannelInboundHandlerAdapter {

		@Override
		public void channelRead(ChannelHandlerContext context, Object message) throws InterruptedException {
			Thread.sleep(10);
			context.writeAndFlush(message);
		}

	}

}
