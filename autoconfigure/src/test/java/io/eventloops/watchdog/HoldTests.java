package io.eventloops.watchdog;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;

import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.testing.EchoServer;
import io.eventloops.testing.HeldLoop;
import io.eventloops.testing.LogCapture;
import io.eventloops.watchdog.Culprit.Kind;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class HoldTests {

	private static final List<String> PACKAGES = List.of(HoldTests.class.getPackageName());

	private final ManagedEventLoopGroup group = new EventLoopGroupBuilder("held").threads(1).build();

	private final LoopMonitor loop = this.group.monitors().get(0);

	private Watchdog watchdog = Watchdog.start(List.of(this.group),
			new HoldSettings(true, Duration.ofMillis(5), PACKAGES));

	@AfterEach
	void close() {
		this.watchdog.close();
		this.group.close();
	}

	@Test
	void aShortSleepIsNamedAndLoggedOnce() {
		try (LogCapture log = new LogCapture()) {
			Hold hold = repeatUntilHeldIn("sleepBriefly", HoldTests::sleepBriefly);
			assertThat(hold.group()).isEqualTo("held");
			assertThat(hold.unmanaged()).isFalse();
			assertThat(hold.culprit().frame()).matches(".*HoldTests.sleepBriefly\\(HoldTests.java:\\d+\\)");
			assertThat(hold.culprit().call()).isEqualTo("java.lang.Thread.sleep");
			assertThat(hold.culprit().kind()).isEqualTo(Kind.SLEEPING);
			repeatUntil(HoldTests::sleepBriefly, () -> !log.containing("sleepBriefly").isEmpty());
			Duration logged = this.watchdog.heldTime(this.group);
			repeatUntil(HoldTests::sleepBriefly,
					() -> this.watchdog.heldTime(this.group).minus(logged).toSeconds() >= 2);
			assertThat(log.containing("sleepBriefly")).singleElement()
				.asString()
				.startsWith("WARN The loops of held are held most by " + hold.culprit().frame());
		}
	}

	@Test
	void aBlockingLibraryIsBlamedOnTheLineThatCallsIt() throws Exception {
		try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
				Socket socket = new Socket(silent.getInetAddress(), silent.getLocalPort())) {
			socket.setSoTimeout(20);
			Culprit culprit = repeatUntil(() -> callLibrary(socket), kindIn(Kind.IO, "callLibrary")).culprit();
			assertThat(culprit.call()).isEqualTo("java.io.InputStream.readNBytes");
			assertThat(culprit.stack()).anyMatch((frame) -> frame.contains("EchoServer.echo"));
		}
	}

	@Test
	void waitingForALockIsToldFromComputing() {
		ReentrantLock lock = new ReentrantLock();
		lock.lock();
		Culprit waiting = repeatUntil(() -> lock.tryLock(20, MILLISECONDS), kindIn(Kind.LOCK, "waitingForALock"))
			.culprit();
		assertThat(waiting.call()).isEqualTo("java.util.concurrent.locks.ReentrantLock.tryLock");
		assertThat(waiting.lockOwner()).isEqualTo(Thread.currentThread().getName());
		assertThat(repeatUntilHeldIn("compute", () -> compute(20)).culprit().kind()).isEqualTo(Kind.COMPUTING);
	}

	@Test
	void theCulpritIsShownBelowAnyNumberOfLibraryFrames() {
		Culprit culprit = repeatUntilHeldIn("waitDeepInTheJdk", HoldTests::waitDeepInTheJdk).culprit();
		assertThat(culprit.stack()).hasSizeLessThan(131).contains(culprit.frame());
		assertThat(culprit.stack().get(32)).matches("\\.\\.\\. \\d{3} more");
	}

	@Test
	void theTimeOfOneHoldIsSharedAndItsStallNamesTheLongerPart() throws Exception {
		this.group.submit(() -> {
			sleepInFirst();
			return sleepInSecond();
		}).get();
		await().until(() -> !this.watchdog.pastStalls().isEmpty());
		assertThat(this.watchdog.pastStalls().get(0).last().frame()).contains("sleepInSecond");
		assertThat(this.watchdog.holds()).extracting((hold) -> hold.culprit().frame())
			.filteredOn((frame) -> frame.contains("sleepIn"))
			.satisfiesExactly((frame) -> assertThat(frame).contains("sleepInSecond"),
					(frame) -> assertThat(frame).contains("sleepInFirst"));
	}

	@Test
	void theTotalIsNearTheTimeThatWasHeld() {
		AtomicLong real = new AtomicLong();
		repeatUntil(() -> {
			long start = System.nanoTime();
			Thread.sleep(35);
			return real.addAndGet(System.nanoTime() - start);
		}, () -> real.get() > Duration.ofSeconds(3).toNanos());
		Hold top = this.watchdog.holds().get(0);
		assertThat(top.total().toNanos()).isBetween(real.get() / 2, real.get() * 3 / 2);
		assertThat(top.longest()).isBetween(Duration.ofMillis(25), top.total().dividedBy(2));
		assertThat(this.watchdog.heldTime(this.group)).isGreaterThanOrEqualTo(top.total());
	}

	@Test
	void workBelowTheThresholdIsNoHold() throws Exception {
		restart(new HoldSettings(true, Duration.ofMillis(400), PACKAGES));
		for (int i = 0; i < 40; i++) {
			this.group.submit(HoldTests::sleepBriefly).get();
		}
		repeatUntilHeldIn("sleepInSecond", HoldTests::sleepInSecond);
		assertThat(this.watchdog.holds()).noneMatch((hold) -> hold.culprit().frame().contains("sleepBriefly"));
	}

	@Test
	void withoutHoldsAStallIsStillNamed() throws Exception {
		restart(new HoldSettings(false, Duration.ofMillis(5), PACKAGES));
		try (HeldLoop held = HeldLoop.hold(this.group)) {
			assertThat(await().until(() -> this.watchdog.currentStall(this.loop), (stall) -> stall != null).frame())
				.contains("HeldLoop.block");
		}
		assertThat(this.watchdog.holds()).isEmpty();
		assertThat(this.watchdog.heldTime(this.group)).isZero();
	}

	@Test
	void aHoldIsWrittenToAFlightRecording(@TempDir Path directory) throws Exception {
		Path file = directory.resolve("holds.jfr");
		try (Recording recording = new Recording()) {
			recording.enable("io.eventloops.Hold");
			recording.start();
			this.watchdog.addRouteFinder((stack) -> "GET /nap");
			repeatUntil(HoldTests::sleepBriefly,
					(hold) -> hold.culprit().frame().contains("sleepBriefly") && hold.total().toMillis() > 200);
			recording.dump(file);
		}
		assertThat(RecordingFile.readAllEvents(file)).anySatisfy((event) -> {
			assertThat(event.getString("frame")).contains("sleepBriefly");
			assertThat(event.getString("route")).isEqualTo("GET /nap");
			assertThat(event.getString("kind")).isEqualTo("sleeping");
			assertThat(event.getDuration("held")).isGreaterThanOrEqualTo(Duration.ofMillis(5));
		});
	}

	@Test
	void aHotConnectionIsToldFromOneWithASlowHandler() throws Exception {
		try (EchoServer server = new EchoServer(this.group, NioServerSocketChannel.class, new SlowOnRequest());
				Socket hot = server.connect();
				Socket slow = server.connect();
				Socket quiet = server.connect()) {
			await().pollInSameThread()
				.atMost(Duration.ofSeconds(60))
				.pollInterval(Duration.ofMillis(1))
				.untilAsserted(() -> {
					for (int i = 0; i < 20; i++) {
						EchoServer.echo(hot, "fast");
					}
					EchoServer.echo(slow, "slow");
					assertThat(this.watchdog.busiestConnections(this.loop)).satisfiesExactly((first) -> {
						assertThat(first.remote()).isEqualTo(slow.getLocalSocketAddress());
						assertThat(first.local()).isEqualTo(server.address());
						assertThat(first.utilization()).isBetween(0.05, 1.0);
						// Each takes 50 ms, so a total since the start would be more.
						assertThat(first.eventsPerSecond()).isBetween(0.1, 21.0);
					}, (second) -> {
						assertThat(second.remote()).isEqualTo(hot.getLocalSocketAddress());
						assertThat(second.eventsPerSecond()).isGreaterThan(21.0);
					});
				});
			await().until(() -> this.watchdog.busiestConnections(this.loop).isEmpty());
		}
	}

	private void restart(HoldSettings settings) {
		this.watchdog.close();
		this.watchdog = Watchdog.start(List.of(this.group), settings);
	}

	private static Predicate<Hold> kindIn(Kind kind, String method) {
		return (hold) -> hold.culprit().kind() == kind && hold.culprit().frame().contains(method);
	}

	private Hold repeatUntilHeldIn(String method, Callable<?> task) {
		return repeatUntil(task, (hold) -> hold.culprit().frame().contains("." + method + "("));
	}

	private Hold repeatUntil(Callable<?> task, Predicate<Hold> wanted) {
		return Repeat.untilHeld(this.group, task, this.watchdog, wanted);
	}

	private void repeatUntil(Callable<?> task, Callable<Boolean> condition) {
		Repeat.until(this.group, task, condition);
	}

	private static Object sleepBriefly() throws InterruptedException {
		Thread.sleep(8);
		return null;
	}

	private static void sleepInFirst() throws InterruptedException {
		Thread.sleep(1100);
	}

	private static Object sleepInSecond() throws InterruptedException {
		Thread.sleep(2200);
		return null;
	}

	private static Object waitDeepInTheJdk() {
		Runnable deep = new CompletableFuture<>().completeOnTimeout("done", 40, MILLISECONDS)::join;
		for (int i = 0; i < 100; i++) {
			deep = new FutureTask<>(deep, null);
		}
		deep.run();
		return null;
	}

	private static String callLibrary(Socket socket) throws IOException {
		try {
			return EchoServer.echo(socket, "?");
		}
		catch (SocketTimeoutException ex) {
			return "no answer";
		}
	}

	static long compute(int millis) {
		long end = System.nanoTime() + MILLISECONDS.toNanos(millis);
		long turns = 0;
		while (System.nanoTime() < end) {
			turns++;
		}
		return turns;
	}

	@ChannelHandler.Sharable
	private static final class SlowOnRequest extends ChannelInboundHandlerAdapter {

		@Override
		public void channelRead(ChannelHandlerContext context, Object message) throws InterruptedException {
			if (((ByteBuf) message).getByte(0) == 's') {
				Thread.sleep(50);
			}
			context.writeAndFlush(message);
		}

	}

}
