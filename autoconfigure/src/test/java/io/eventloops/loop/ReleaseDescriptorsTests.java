package io.eventloops.loop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.eventloops.testing.EchoServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

import static io.eventloops.loop.OneLoop.eventually;
import static org.assertj.core.api.Assertions.assertThat;

@EnabledOnOs(OS.LINUX)
@ParameterizedClass
@MethodSource(TestTransports.AVAILABLE)
class ReleaseDescriptorsTests {

	@Parameter
	Transport transport;

	@Test
	void aLoopGivesThemUpWithItsLastChannelAndOpensThemForTheNext() throws Exception {
		try (OneLoop one = new OneLoop(OneLoop.builder(), this.transport)) {
			Set<String> before = pollDescriptors();
			one.group.releaseDescriptors().get();
			assertThat(one.monitor.state()).isEqualTo(LoopState.NOT_STARTED);
			for (int round = 0; round < 3; round++) {
				assertThat(one.loop.schedule(() -> "timer", 2, TimeUnit.MILLISECONDS).get()).isEqualTo("timer");
				assertThat(pollDescriptors()).isSubsetOf(before);
				try (EchoServer server = TestTransports.server(one.group, new EchoServer.Echo())) {
					assertThat(server.echo("open")).isEqualTo("open");
					assertThat(before.containsAll(pollDescriptors())).isFalse();
					eventually().until(() -> one.snapshot().channels() == 1);
					if (round == 0) {
						one.group.releaseDescriptors().get();
					}
				}
				if (round == 0) {
					eventually().until(() -> before.containsAll(pollDescriptors()));
				}
				else {
					one.group.releaseDescriptors().get();
				}
			}
		}
	}

	private static Set<String> pollDescriptors() throws IOException {
		try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
			return descriptors.map(ReleaseDescriptorsTests::describe)
				.filter((descriptor) -> descriptor.contains("anon_inode"))
				.collect(Collectors.toSet());
		}
	}

	private static String describe(Path descriptor) {
		try {
			return descriptor + " " + Files.readSymbolicLink(descriptor);
		}
		catch (IOException ex) {
			return "closed since the listing";
		}
	}

}
