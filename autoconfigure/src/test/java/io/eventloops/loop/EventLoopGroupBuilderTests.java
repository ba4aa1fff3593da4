package io.eventloops.loop;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Stream;

import io.eventloops.loop.internal.InvalidSettingException;
import io.eventloops.testing.HeldLoop;
import io.eventloops.testing.LogCapture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

class EventLoopGroupBuilderTests {

	static Stream<Arguments> refusals() {
		return Stream.of(refusal((builder) -> builder.threads(1025), "threads '1025'", "1 to 1024"),
				refusal((builder) -> builder.maxPendingTasks(0), "pending-tasks.max '0'", "from 1"),
				refusal((builder) -> builder.rebuildThreshold(2), "selector.rebuild-threshold '2'", "from 3"),
				refusal((builder) -> builder.taskSlice(Duration.ZERO), "task-slice '0s'", "1us to 1s"),
				refusal((builder) -> builder.stallThreshold(Duration.ofMillis(19)), "stall.threshold '19ms'", "20ms"),
				refusal((builder) -> builder.libraryPackages(List.of("com.acme.*")), "'com.acme.*'", "wildcards"),
				refusal((builder) -> builder.shutdownQuietPeriod(Duration.ofSeconds(16)).build(),
						"shutdown.quiet-period '16s'", "15s"),
				refusal((builder) -> new EventLoopGroupBuilder("a\nb"), "name", "letters"));
	}

	private static Arguments refusal(Consumer<EventLoopGroupBuilder> call, String what, String allowed) {
		return Arguments.of(call, what, allowed);
	}

	@ParameterizedTest
	@MethodSource("refusals")
	void aBadValueIsRefusedWithWhatIsAllowed(Consumer<EventLoopGroupBuilder> call, String what, String allowed) {
		assertThatExceptionOfType(InvalidSettingException.class)
			.isThrownBy(() -> call.accept(new EventLoopGroupBuilder("test")))
			.withMessageContainingAll(what, allowed);
	}

	@Test
	void theHighWaterMarkIsNeverAboveTheMaximum() {
		try (ManagedEventLoopGroup group = new EventLoopGroupBuilder("test").maxPendingTasks(100).build()) {
			assertThat(group.settings().pendingTasks().highWaterMark()).isEqualTo(100);
		}
	}

	@Test
	void threadsKeepTheBuildersClassLoaderAndTheJvmAlive() throws Exception {
		ClassLoader builders = Thread.currentThread().getContextClassLoader();
		try (ManagedEventLoopGroup group = new EventLoopGroupBuilder("test").threads(1).build()) {
			Thread starter = new Thread(() -> group.submit(() -> "start").syncUninterruptibly());
			starter.setDaemon(true);
			starter.setContextClassLoader(ClassLoader.getPlatformClassLoader());
			starter.start();
			starter.join();
			Thread loop = group.monitors().get(0).thread();
			assertThat(loop.getContextClassLoader()).isSameAs(builders);
			assertThat(loop.isDaemon()).isFalse();
			assertThat(loop.getName()).isEqualTo("eventloop-test-0");
		}
	}

	@Test
	void aClosedGroupLetsGoOfTheBuildersClassLoader() throws Exception {
		FutureTask<ManagedEventLoopGroup> build = new FutureTask<>(() -> new EventLoopGroupBuilder("test").build());
		Thread builder = new Thread(build);
		builder.setContextClassLoader(new URLClassLoader(new URL[0]));
		WeakReference<ClassLoader> classLoader = new WeakReference<>(builder.getContextClassLoader());
		builder.start();
		ManagedEventLoopGroup group = build.get();
		assertThat(group.submit(() -> Thread.currentThread().getContextClassLoader() instanceof URLClassLoader).get())
			.isTrue();
		builder.setContextClassLoader(null);
		group.close();
		await().until(() -> {
			System.gc();
			return classLoader.refersTo(null);
		});
		assertThat(group.isTerminated()).isTrue();
	}

	@Test
	void closeNamesALoopThatWillNotEnd() throws Exception {
		ManagedEventLoopGroup group = new EventLoopGroupBuilder("stuck").threads(1)
			.shutdownTimeout(Duration.ZERO)
			.build();
		try (LogCapture log = new LogCapture(); HeldLoop held = HeldLoop.hold(group)) {
			group.close();
			assertThat(log.containing("eventloop-stuck-0 did not end")).hasSize(1);
		}
		group.close();
		assertThat(group.isTerminated()).isTrue();
	}

}
