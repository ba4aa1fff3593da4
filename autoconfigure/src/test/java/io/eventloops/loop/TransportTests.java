package io.eventloops.loop;

import java.net.Socket;
import java.util.concurrent.TimeUnit;

import io.eventloops.loop.internal.InvalidSettingException;
import io.eventloops.testing.EchoServer;
import io.netty.channel.EventLoop;
import io.netty.channel.IoHandler;
import io.netty.channel.ServerChannel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

class TransportTests {

	@ParameterizedTest
	@CsvSource({ "NIO, io.netty.channel.socket.nio.NioServerSocketChannel, io.netty.channel.nio.NioIoHandler",
			"EPOLL, io.netty.channel.epoll.EpollServerSocketChannel, io.netty.channel.epoll.EpollIoHandler",
			"IO_URING, io.netty.channel.uring.IoUringServerSocketChannel, io.netty.channel.uring.IoUringIoHandler" })
	void servesCountsAndClosesItsChannels(Transport transport, String serverType, String handlerType) throws Exception {
		assumeTrue(transport.isAvailable(), transport + " is not available here");
		ManagedEventLoopGroup group = new EventLoopGroupBuilder("test").threads(1).build(transport);
		LoopMonitor monitor = group.monitors().get(0);
		EchoServer server = new EchoServer(group, Class.forName(serverType).asSubclass(ServerChannel.class),
				new EchoServer.Echo());
		try (group; Socket staying = server.connect()) {
			assertThat(group.isIoType(Class.forName(handlerType).asSubclass(IoHandler.class))).isTrue();
			for (int i = 0; i < 200; i++) {
				assertThat(server.echo("hello " + i)).isEqualTo("hello " + i);
			}
			EventLoop loop = group.next();
			assertThat(loop.schedule(() -> "timer", 5, TimeUnit.MILLISECONDS).get()).isEqualTo("timer");
			await().until(() -> monitor.snapshot().channels() == 2 && monitor.state() == LoopState.IDLE);
			assertThat(monitor.snapshot().io().readyKeys()).isGreaterThan(200);
			group.close();
			assertThat(staying.getInputStream().read()).isEqualTo(-1);
			assertThat(monitor.state()).isEqualTo(LoopState.TERMINATED);
			assertThat(monitor.thread().isAlive()).isFalse();
		}
	}

	@Test
	void anUnavailableTransportSaysWhatToAdd() {
		assertThatExceptionOfType(InvalidSettingException.class)
			.isThrownBy(() -> new EventLoopGroupBuilder("test").build(Transport.KQUEUE))
			.withMessageContaining("io.netty:netty-transport-native-kqueue");
	}

}
