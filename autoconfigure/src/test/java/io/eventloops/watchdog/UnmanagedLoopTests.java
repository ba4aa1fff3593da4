package io.eventloops.watchdog;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

import io.eventloops.actuate.EventLoopsHealthIndicator;
import io.eventloops.testing.HeldLoop;
import io.eventloops.testing.LogCapture;
import io.eventloops.watchdog.Culprit.Kind;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.uring.IoUring;
import io.netty.channel.uring.IoUringIoHandler;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.health.contributor.Status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

class UnmanagedLoopTests {

	private static final String POOL = "redisson-stray";

	private final Watchdog watchdog = Watchdog.start(List.of());

	private final List<UnmanagedPool> pools = new CopyOnWriteArrayList<>();

	private final List<AutoCloseable> opened = new ArrayList<>();

	UnmanagedLoopTests() {
		this.watchdog.onUnmanagedPool(this.pools::add);
	}

	@AfterEach
	void close() throws Exception {
		this.watchdog.close();
		for (AutoCloseable resource : this.opened) {
			resource.close();
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "nio", "epoll", "io_uring", "shaded", "plain thread" })
	void stallsAndHoldsAreFoundAndAnIdleLoopHasNone(String transport) throws Exception {
		ExecutorService loop = open(transport);
		UnmanagedPool pool = awaitPool(loop);
		assertThat(pool.library()).isEqualTo("Redisson");
		try (LogCapture log = new LogCapture(); HeldLoop held = HeldLoop.hold(loop)) {
			Stall stall = await().until(pool::currentStalls, (stalls) -> !stalls.isEmpty()).get(0);
			assertThat(stall.frame()).contains("HeldLoop.block");
			assertThat(stall.unmanaged()).isTrue();
			assertThat(stall.group()).isEqualTo(POOL);
			await().until(() -> log.containing(stall.loop() + " (unmanaged) has been stalled").size() == 1);
			assertThat(new EventLoopsHealthIndicator(List.of(), this.watchdog).health().getStatus())
				.isEqualTo(Status.UP);
		}
		Hold hold = Repeat.untilHeld(loop, UnmanagedLoopTests::sleep, this.watchdog,
				(found) -> found.culprit().frame().contains("UnmanagedLoopTests.sleep"));
		assertThat(hold.unmanaged()).isTrue();
		assertThat(hold.group()).isEqualTo(POOL);
		assertThat(hold.culprit().kind()).isEqualTo(Kind.SLEEPING);
		assertThat(pool.held()).isGreaterThan(hold.total());
		assertThat(this.watchdog.holds()).filteredOn((found) -> found.group().equals(POOL))
			.noneMatch((found) -> found.culprit().kind() == Kind.IO);
		assertThat(this.watchdog.pastStalls()).anyMatch((site) -> site.last().group().equals(POOL));
	}

	@Test
	void aStallOfASecondIsSeenEachTimeBeItSleepingOrComputing() throws Exception {
		ExecutorService loop = open("nio");
		UnmanagedPool pool = awaitPool(loop);
		for (int i = 1; i <= 4; i++) {
			boolean computing = i % 2 == 0;
			loop.submit(() -> computing ? HoldTests.compute(1000) : sleepInPieces()).get();
			long expected = i;
			await().until(() -> pool.stalls() == expected && pool.currentStalls().isEmpty());
		}
	}

	@Test
	void aLoopBusyWithShortTasksIsNeitherStalledNorHeld() throws Exception {
		ExecutorService loop = open("nio");
		UnmanagedPool pool = awaitPool(loop);
		CountDownLatch done = new CountDownLatch(2000);
		for (int i = 0; i < 2000; i++) {
			loop.execute(() -> {
				HoldTests.compute(1);
				done.countDown();
			});
		}
		done.await();
		assertThat(pool.stalls()).isZero();
		assertThat(pool.held()).isLessThan(Duration.ofMillis(700));
	}

	@Test
	void watchingQueuesNoTaskAndKeepsNothingFromBeingCollected() throws Exception {
		EventLoopGroup group = new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory(POOL),
				NioIoHandler.newFactory());
		Thread thread = group.submit(Thread::currentThread).get();
		LongSupplier taken = TakenTasks.of(thread);
		UnmanagedPool pool = awaitPool(group);
		long before = taken.getAsLong();
		awaitPool(open("nio"), 2);
		assertThat(taken.getAsLong()).isPositive().isEqualTo(before);
		List<WeakReference<?>> references = List.of(new WeakReference<>(thread), new WeakReference<>(group.next()));
		group.shutdownGracefully(0, 0, TimeUnit.SECONDS).sync();
		group = null;
		thread = null;
		await().until(() -> pool.loops().size() == 1);
		await().until(() -> {
			System.gc();
			return references.stream().allMatch((reference) -> reference.refersTo(null));
		});
	}

	@Test
	void aLoopIsFoundAmongManyThreadsAndAnExecutorWithoutIoIsNone() throws Exception {
		CountDownLatch end = new CountDownLatch(1);
		this.opened.add(end::countDown);
		for (int i = 0; i < 500; i++) {
			new Thread(null, new FutureTask<>(() -> end.await(1, TimeUnit.HOURS)), "bystander-" + i, 1 << 16).start();
		}
		EventExecutor executor = new DefaultEventExecutor(new DefaultThreadFactory("blocking"));
		this.opened.add(() -> executor.shutdownGracefully(0, 0, TimeUnit.SECONDS));
		executor.submit(() -> "start").get();
		awaitPool(open("plain thread"));
		assertThat(this.watchdog.unmanagedPools()).extracting(UnmanagedPool::name)
			.contains(POOL)
			.doesNotContain("bystander", "blocking");
	}

	@ParameterizedTest
	@CsvSource({ "reactor-http-epoll-3, reactor-http-epoll, Reactor Netty",
			"vert.x-eventloop-thread-0, vert.x-eventloop-thread, Vert.x",
			"aws-java-sdk-NettyEventLoop-1-12, aws-java-sdk-NettyEventLoop, AWS SDK",
			"nioEventLoopGroup-2-1, nioEventLoopGroup,", "42, unnamed," })
	void aThreadsNameTellsItsPool(String thread, String pool, String library) {
		assertThat(PoolNames.poolOf(thread)).isEqualTo(pool);
		assertThat(PoolNames.libraryOf(pool)).isEqualTo(library);
	}

	private UnmanagedPool awaitPool(ExecutorService loop) throws Exception {
		return awaitPool(loop, 1);
	}

	/** Starts the loop and waits for the watchdog to find it by itself. */
	private UnmanagedPool awaitPool(ExecutorService loop, int loops) throws Exception {
		loop.submit(() -> "start").get();
		return await().atMost(Duration.ofSeconds(30))
			.until(() -> this.pools.stream().filter((pool) -> pool.name().equals(POOL)).findFirst().orElse(null),
					(pool) -> pool != null && pool.loops().size() == loops);
	}

	private ExecutorService open(String transport) throws Exception {
		ExecutorService group = switch (transport) {
			case "shaded" -> shadedGroup();
			case "plain thread" -> new MultiThreadIoEventLoopGroup(1, (Runnable loop) -> new Thread(loop, POOL + "-1"),
					NioIoHandler.newFactory());
			default -> new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory(POOL), handlers(transport));
		};
		this.opened.add(0, () -> {
			group.getClass()
				.getMethod("shutdownGracefully", long.class, long.class, TimeUnit.class)
				.invoke(group, 0, 0, TimeUnit.SECONDS);
			assertThat(group.awaitTermination(30, TimeUnit.SECONDS)).isTrue();
		});
		return group;
	}

	private static IoHandlerFactory handlers(String transport) {
		assumeTrue(
				transport.equals("nio") || (transport.equals("epoll") ? Epoll.isAvailable() : IoUring.isAvailable()));
		return switch (transport) {
			case "epoll" -> EpollIoHandler.newFactory();
			case "io_uring" -> IoUringIoHandler.newFactory();
			default -> NioIoHandler.newFactory();
		};
	}

	private ExecutorService shadedGroup() throws Exception {
		String netty = "io.grpc.netty.shaded.io.netty.";
		URLClassLoader loader = new URLClassLoader(
				new URL[] { Path.of("target/shaded/grpc-netty-shaded.jar").toUri().toURL() },
				getClass().getClassLoader());
		this.opened.add(loader);
		Object threads = loader.loadClass(netty + "util.concurrent.DefaultThreadFactory")
			.getConstructor(String.class)
			.newInstance(POOL);
		return (ExecutorService) loader.loadClass(netty + "channel.nio.NioEventLoopGroup")
			.getConstructor(int.class, ThreadFactory.class)
			.newInstance(1, threads);
	}

	private static Object sleep() throws InterruptedException {
		Thread.sleep(20);
		return null;
	}

	private static long sleepInPieces() throws InterruptedException {
		for (int i = 0; i < 10; i++) {
			Thread.sleep(100);
		}
		return 0;
	}

}
