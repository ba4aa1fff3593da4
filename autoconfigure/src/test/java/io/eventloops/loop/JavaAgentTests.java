package io.eventloops.loop;

import java.io.File;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.eventloops.testing.ForkedJvm;
import io.netty.resolver.DefaultAddressResolverGroup;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The OpenTelemetry agent wraps lambdas that are handed to an executor in a class of its
 * own, so their class no longer says whose they are.
 */
class JavaAgentTests {

	@Test
	void aFullLoopLosesNoIoAndStillRefusesTheApplicationsTasks() throws Exception {
		String agent = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
			.filter((entry) -> entry.contains("opentelemetry-javaagent"))
			.findFirst()
			.orElseThrow();
		String output = ForkedJvm.run(Traced.class,
				List.of("-javaagent:" + agent, "-Dotel.traces.exporter=none", "-Dotel.metrics.exporter=none",
						"-Dotel.logs.exporter=none",
						"-Dotel.instrumentation.methods.include=" + Traced.class.getName() + "[inSpan]"));
		assertThat(output).contains("the agent wraps tasks: true", "on Netty's loop: 200 lines");
		TestTransports.available()
			.forEach((transport) -> assertThat(output).contains("on " + transport + ": 200 lines"));
	}

	static final class Traced {

		public static void main(String[] args) throws Exception {
			inSpan();
			System.exit(0);
		}

		static void inSpan() throws Exception {
			try (FullLoop netty = new FullLoop(FullLoop.Caller.OUTSIDE_UNBOUNDED_NETTY)) {
				CompletableFuture<String> stack = new CompletableFuture<>();
				netty.loop.execute(() -> stack.complete(Arrays.toString(new Throwable().getStackTrace())));
				System.out.println("the agent wraps tasks: " + stack.get().contains("opentelemetry"));
				System.out.println("on Netty's loop: " + stream(netty) + " lines");
			}
			for (Transport transport : TestTransports.available().toList()) {
				// It checks at its start and its end that the application's task is
				// refused.
				try (FullLoop full = new FullLoop(FullLoop.Caller.OUTSIDE, transport)) {
					System.out.println("on " + transport + ": " + stream(full) + " lines");
				}
			}
		}

		private static long stream(FullLoop full) {
			Flux<String> lines = Flux.range(0, 200).map((line) -> line + "\n");
			DisposableServer server = HttpServer.create()
				.host("127.0.0.1")
				.runOn((useNative) -> full.group)
				.handle((in, out) -> out.send(in.receive().retain().publishOn(Schedulers.boundedElastic())))
				.bindNow();
			try {
				return HttpClient.newConnection()
					.runOn((useNative) -> full.group)
					.resolver(DefaultAddressResolverGroup.INSTANCE)
					.remoteAddress(server::address)
					.post()
					.uri("/")
					.send((request, out) -> out.sendString(lines.publishOn(Schedulers.boundedElastic())))
					.responseContent()
					.asString()
					.publishOn(Schedulers.boundedElastic(), 1)
					.collect(Collectors.joining())
					.block(Duration.ofSeconds(30))
					.lines()
					.count();
			}
			finally {
				server.disposeNow(Duration.ofSeconds(30));
			}
		}

	}

}
