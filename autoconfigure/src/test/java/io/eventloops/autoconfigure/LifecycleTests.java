package io.eventloops.autoconfigure;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;

import com.sun.management.UnixOperatingSystemMXBean;
import io.eventloops.loop.LoopState;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.testing.EchoServer;
import io.eventloops.testing.HeldLoop;
import io.netty.channel.EventLoopGroup;
import jakarta.annotation.PreDestroy;
import org.junit.jupiter.api.Test;

import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class LifecycleTests {

	private final ApplicationContextRunner runner = new ApplicationContextRunner()
		.withConfiguration(AutoConfigurations.of(EventLoopsAutoConfiguration.class));

	@Test
	void aPausedOrStoppedContextServesAgain() {
		this.runner.run((context) -> {
			try (EchoServer server = new EchoServer(context.getBean(EventLoopGroup.class))) {
				context.pause();
				context.restart();
				assertThat(server.echo("paused")).isEqualTo("paused");
				context.stop();
				context.start();
				assertThat(server.echo("stopped")).isEqualTo("stopped");
			}
		});
	}

	@Test
	void aStoppedContextHoldsNoDescriptorAndAnInjectedGroupServesAfterAStart() {
		this.runner.withPropertyValues("eventloops.threads=16").run((context) -> {
			EventLoopGroup group = context.getBean(EventLoopGroup.class);
			long before = openDescriptors();
			for (int round = 0; round < 2; round++) {
				try (EchoServer server = new EchoServer(group)) {
					for (int i = 0; i < 16; i++) {
						assertThat(server.echo("hello")).isEqualTo("hello");
					}
				}
				assertThat(openDescriptors()).isGreaterThanOrEqualTo(before + 16);
				context.stop();
				// The margin is for what the JDK opens with its first socket.
				await().untilAsserted(() -> assertThat(openDescriptors()).isLessThanOrEqualTo(before + 1));
				context.start();
			}
		});
	}

	@Test
	void aBeanCanUseTheGroupWhileItIsDestroyedEvenWithoutDependingOnIt() {
		Farewell farewell = new Farewell();
		this.runner.withBean(Farewell.class, () -> farewell)
			.run((context) -> farewell.group = context.getBean(EventLoopGroup.class));
		assertThat(farewell.thread.getNow("did not run")).startsWith("eventloop-default-");
		assertThat(farewell.group.isTerminated()).isTrue();
	}

	@Test
	void groupsThatNothingUsesCostNoThreadAndNoDescriptor() {
		this.runner.run((warmUp) -> assertThat(warmUp).hasNotFailed());
		List<Thread> threads = ourThreads();
		long descriptors = openDescriptors();
		this.runner.withPropertyValues("eventloops.threads=64", "eventloops.groups.spare.threads=64").run((context) -> {
			assertThat(ourThreads()).filteredOn((thread) -> !threads.contains(thread))
				.extracting(Thread::getName)
				.containsExactly("eventloops-watchdog");
			assertThat(openDescriptors()).isLessThanOrEqualTo(descriptors);
		});
	}

	@Test
	void aStartThatFailsHalfWayLeavesNothing() {
		assertLeavesNothing(1, () -> this.runner.withBean(FailingServer.class)
			.run((context) -> assertThat(context).getFailure().hasRootCauseMessage("half way")));
	}

	@Test
	void twoHundredContextsLeaveNothing() {
		assertLeavesNothing(200, () -> this.runner.run((context) -> {
			// Left open: closing the context has to close it.
			EchoServer server = new EchoServer(context.getBean(EventLoopGroup.class));
			assertThat(server.echo("hello")).isEqualTo("hello");
		}));
	}

	@Test
	void stallsAreFoundWithLazyInitialization() {
		this.runner.withPropertyValues("eventloops.stall.threshold=20ms", "eventloops.threads=1")
			.withInitializer(
					(context) -> context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor()))
			.run((context) -> {
				ManagedEventLoopGroup group = context.getBean(ManagedEventLoopGroup.class);
				try (HeldLoop held = HeldLoop.hold(group)) {
					await().until(() -> group.monitors().get(0).state() == LoopState.STALLED);
				}
			});
	}

	private static void assertLeavesNothing(int times, Runnable startAndClose) {
		// The first run opens the jars and the JDK's own sockets, which stay.
		startAndClose.run();
		List<Thread> threads = ourThreads();
		long descriptors = openDescriptors();
		for (int i = 0; i < times; i++) {
			startAndClose.run();
		}
		assertThat(ourThreads()).filteredOn((thread) -> !threads.contains(thread)).isEmpty();
		await().untilAsserted(() -> assertThat(openDescriptors()).isLessThanOrEqualTo(descriptors));
	}

	private static List<Thread> ourThreads() {
		return Thread.getAllStackTraces()
			.keySet()
			.stream()
			.filter((thread) -> thread.getName().startsWith("eventloop"))
			.toList();
	}

	private static long openDescriptors() {
		return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
	}

	static class Farewell {

		private final CompletableFuture<String> thread = new CompletableFuture<>();

		private EventLoopGroup group;

		@PreDestroy
		void lastTask() {
			this.group.submit(() -> this.thread.complete(Thread.currentThread().getName())).syncUninterruptibly();
		}

	}

	static class FailingServer {

		FailingServer(EventLoopGroup group) throws Exception {
			assertThat(new EchoServer(group).echo("hello")).isEqualTo("hello");
			throw new IllegalStateException("half way");
		}

	}

}
