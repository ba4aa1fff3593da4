package io.eventloops.loop;

import java.io.OutputStream;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

import io.eventloops.testing.ForkedJvm;
import io.eventloops.testing.HeldLoop;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

class DefaultLimitsTests {

	private int next;

	@Test
	void aMillionTasksFromOneThreadAllRunInOrder() throws Exception {
		try (OneLoop one = new OneLoop(OneLoop.builder())) {
			for (int i = 0; i < 1_000_000; i++) {
				int position = i;
				one.loop.execute(() -> this.next += (position == this.next) ? 1 : 0);
			}
			assertThat(one.loop.submit(() -> this.next).get()).isEqualTo(1_000_000);
			assertThat(one.tasks().rejected()).isZero();
		}
	}

	@ParameterizedTest(name = "direct buffers: {0}")
	@ValueSource(booleans = { false, true })
	void tenSecondsOfWritesToAStalledLoopFitInASmallHeapAndAllArrive(boolean direct) throws Exception {
		String output = ForkedJvm.run(Writer.class,
				List.of("-Xmx256m", "-Ddirect=" + direct, "-XX:+ExitOnOutOfMemoryError"));
		assertThat(output).containsPattern("wrote (\\d{8,}) bytes, the peer read \\1,").contains("0 refused");
	}

	static final class Writer {

		public static void main(String[] args) throws Exception {
			try (OneLoop one = new OneLoop(OneLoop.builder()); Connection connection = new Connection(one.group)) {
				Socket peer = connection.peer;
				Future<Long> read = OneLoop
					.onNewThread(() -> peer.getInputStream().transferTo(OutputStream.nullOutputStream()));
				long written = 0;
				try (HeldLoop held = one.hold()) {
					long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
					for (; System.nanoTime() - end < 0; written += 1024) {
						connection.channel.writeAndFlush(Boolean.getBoolean("direct")
								? ByteBufAllocator.DEFAULT.directBuffer(1024).writeZero(1024)
								: Unpooled.wrappedBuffer(new byte[1024]));
					}
				}
				connection.channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
				System.out.println("wrote " + written + " bytes, the peer read " + read.get() + ", "
						+ one.tasks().rejected() + " refused");
			}
		}

	}

}
