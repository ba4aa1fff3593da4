package io.eventloops.loop;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

import io.eventloops.testing.EchoServer;
import reactor.blockhound.BlockHound;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A loop's whole life under BlockHound, in a JVM of its own.
 */
final class BlockHoundScenario {

	private BlockHoundScenario() {
	}

	public static void main(String[] args) throws Exception {
		List<String> calls = new CopyOnWriteArrayList<>();
		AtomicBoolean deliberate = new AtomicBoolean();
		BlockHound.builder()
			.loadIntegrations()
			.blockingMethodCallback((method) -> calls.add(deliberate.get() ? "the deliberate one"
					: method + " at " + Arrays.toString(new Throwable().getStackTrace())))
			.install();
		Contender contender = LoopContractTests.forkedContender();
		contender.start().close();
		try (Contender.Running running = contender.start()) {
			echo(running);
			if (running.group() instanceof ManagedEventLoopGroup ours) {
				ours.releaseDescriptors().get();
				ours.schedule(OneLoop.NOTHING, 20, TimeUnit.MILLISECONDS).get();
				echo(running);
			}
			running.loop().submit(() -> {
				deliberate.set(true);
				LockSupport.parkNanos(1);
				deliberate.set(false);
			}).get();
		}
		System.out.println("blocking calls: " + calls);
	}

	private static void echo(Contender.Running running) throws IOException {
		try (EchoServer server = running.serve(new EchoServer.Echo())) {
			assertThat(server.echo("ping")).isEqualTo("ping");
		}
	}

}
