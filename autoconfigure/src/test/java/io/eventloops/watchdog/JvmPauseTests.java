package io.eventloops.watchdog;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.testing.HeldLoop;
import io.eventloops.testing.Programs;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class JvmPauseTests {

	@Test
	void aStoppedJvmIsNotAStall() throws Exception {
		Path shell = Programs.require("sh");
		Process process = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
				System.getProperty("java.class.path"), Paused.class.getName())
			.redirectErrorStream(true)
			.start();
		try (BufferedReader output = process.inputReader()) {
			assertThat(output.lines().anyMatch("held"::equals)).isTrue();
			// The pause is the fault under test: twice the default threshold, within one
			// task.
			String pause = "kill -STOP %1$d && sleep 2 && kill -CONT %1$d".formatted(process.pid());
			assertThat(new ProcessBuilder(shell.toString(), "-c", pause).start().waitFor()).isZero();
			process.getOutputStream().close();
			assertThat(output.lines()).contains("stalls: 0");
		}
		finally {
			process.destroyForcibly().waitFor(10, TimeUnit.SECONDS);
		}
	}

	static final class Paused {

		private Paused() {
		}

		public static void main(String[] args) throws IOException, InterruptedException {
			try (ManagedEventLoopGroup group = new EventLoopGroupBuilder("paused").threads(1).build();
					Watchdog watchdog = Watchdog.start(List.of(group))) {
				LoopMonitor loop = group.monitors().get(0);
				try (HeldLoop held = HeldLoop.hold(group)) {
					awaitLooks(watchdog, loop);
					System.out.println("held");
					System.in.readAllBytes();
					awaitLooks(watchdog, loop);
					System.out.println("stalls: " + loop.snapshot().load().stalls());
				}
			}
		}

		private static void awaitLooks(Watchdog watchdog, LoopMonitor loop) throws InterruptedException {
			CountDownLatch looks = new CountDownLatch(2);
			watchdog.onLag(loop, (lag) -> looks.countDown());
			looks.await();
		}

	}

}
