package io.eventloops.loop;

import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.TimeUnit;

import io.eventloops.testing.Crowd;
import io.eventloops.testing.EchoServer;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.util.concurrent.ImmediateEventExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

/** A hand-written server, whose requests and answers are one letter each. */
class LoadSheddingTests {

	@ParameterizedTest
	@MethodSource(TestTransports.AVAILABLE)
	void refusesOnlyWhereEnabledOnlyAfterTheColdStartAndOnlyWhileOverloaded(Transport transport) throws Exception {
		try (ManagedEventLoopGroup on = group(transport, true);
				ManagedEventLoopGroup off = group(transport, false);
				EchoServer shedding = TestTransports.server(on, new Handler());
				EchoServer patient = TestTransports.server(off, new Handler());
				Crowd waiting = new Crowd(() -> new Caller(patient.connect()))) {
			long start = System.nanoTime();
			Crowd crowd = new Crowd(() -> new Caller(shedding.connect()));
			try (crowd) {
				crowd.awaitRefusals();
				assertThat(System.nanoTime() - start).isGreaterThan(OverloadDetector.COLD_START);
			}
			LoopSnapshot.Shedding ended = new LoopSnapshot.Shedding(false, crowd.refusals());
			await().atMost(1, TimeUnit.MINUTES).until(() -> on.monitors().get(0).snapshot().shedding().equals(ended));
			assertThat(shedding.echo("?")).isEqualTo("y");
			assertThat(waiting.refusals()).isZero();
		}
	}

	@Test
	void anotherExecutorNeverRefuses() {
		assertThat(LoadShedding.shouldRefuse(ImmediateEventExecutor.INSTANCE)).isFalse();
	}

	@Test
	void askingFromAnotherThreadIsAnError() {
		try (ManagedEventLoopGroup group = group(Transport.NIO, true)) {
			EventLoop loop = group.next();
			assertThatIllegalStateException().isThrownBy(() -> LoadShedding.shouldRefuse(loop))
				.withMessageContaining(loop.toString())
				.withMessageContaining(Thread.currentThread().getName());
		}
	}

	private static ManagedEventLoopGroup group(Transport transport, boolean shedding) {
		return new EventLoopGroupBuilder(shedding ? "on" : "off").threads(1).shedding(shedding).build(transport);
	}

	@ChannelHandler.Sharable
	private static final class Handler extends SimpleChannelInboundHandler<ByteBuf> {

		@Override
		protected void channelRead0(ChannelHandlerContext context, ByteBuf request) throws InterruptedException {
			boolean refused = LoadShedding.shouldRefuse(context.executor());
			if (!refused) {
				Crowd.work();
			}
			context.writeAndFlush(context.alloc().buffer().writeByte(refused ? 'n' : 'y'));
		}

	}

	private record Caller(Socket socket) implements Crowd.Caller {

		@Override
		public boolean isRefused() throws IOException {
			return EchoServer.echo(this.socket, "?").equals("n");
		}

		@Override
		public void close() throws IOException {
			this.socket.close();
		}

	}

}
