package io.eventloops.loop;

import java.util.ArrayList;
import java.util.List;

import io.eventloops.testing.EchoServer;
import io.eventloops.testing.ForkedJvm;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

class JvmOptionsTests {

	@ParameterizedTest(name = "opened: {0}, Unsafe denied: {1}")
	@CsvSource({ "false, false, callback", "true, false, instrumented", "false, true, callback",
			"true, true, instrumented" })
	void theSelectorIsOptimizedWithoutAWarning(boolean opened, boolean denied, String mode) throws Exception {
		List<String> options = new ArrayList<>();
		if (opened) {
			options.add("--add-opens=java.base/sun.nio.ch=ALL-UNNAMED");
		}
		if (denied) {
			options.add((Runtime.version().feature() >= 23) ? "--sun-misc-unsafe-memory-access=deny"
					: "-Dio.netty.noUnsafe=true");
		}
		String output = ForkedJvm.run(Application.class, options);
		assertThat(output).containsOnlyOnce("selector mode " + mode).doesNotContain("WARN", "ERROR");
		assertThat(output).containsIgnoringCase("echoed hello in " + mode);
	}

	static final class Application {

		public static void main(String[] args) throws Exception {
			try (ManagedEventLoopGroup group = new EventLoopGroupBuilder("forked").threads(2).build();
					EchoServer server = new EchoServer(group)) {
				System.out.println("echoed " + server.echo("hello") + " in "
						+ group.monitors().get(0).snapshot().selector().mode());
			}
		}

	}

}
