package io.eventloops.nettysuite;

import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.stream.Stream;

import io.eventloops.loop.LoopMonitor;
import io.eventloops.loop.LoopSnapshot;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.SelectorMode;
import io.eventloops.loop.Transport;
import io.eventloops.testing.SelectorModes;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.testsuite.transport.TestsuitePermutation.BootstrapComboFactory;
import io.netty.testsuite.transport.socket.AbstractSocketReuseFdTest;
import io.netty.testsuite.transport.socket.CompositeBufferGatheringWriteTest;
import io.netty.testsuite.transport.socket.DatagramConnectedWriteExceptionTest;
import io.netty.testsuite.transport.socket.DatagramUnicastIPv6Test;
import io.netty.testsuite.transport.socket.DatagramUnicastInetTest;
import io.netty.testsuite.transport.socket.SocketAddressesTest;
import io.netty.testsuite.transport.socket.SocketAutoReadTest;
import io.netty.testsuite.transport.socket.SocketBufReleaseTest;
import io.netty.testsuite.transport.socket.SocketCancelWriteTest;
import io.netty.testsuite.transport.socket.SocketChannelEOFTest;
import io.netty.testsuite.transport.socket.SocketChannelNotYetConnectedTest;
import io.netty.testsuite.transport.socket.SocketCloseForciblyTest;
import io.netty.testsuite.transport.socket.SocketConditionalWritabilityTest;
import io.netty.testsuite.transport.socket.SocketConnectTest;
import io.netty.testsuite.transport.socket.SocketDataReadInitialStateTest;
import io.netty.testsuite.transport.socket.SocketEchoTest;
import io.netty.testsuite.transport.socket.SocketExceptionHandlingTest;
import io.netty.testsuite.transport.socket.SocketFileRegionTest;
import io.netty.testsuite.transport.socket.SocketFixedLengthEchoTest;
import io.netty.testsuite.transport.socket.SocketGatheringWriteTest;
import io.netty.testsuite.transport.socket.SocketHalfClosedTest;
import io.netty.testsuite.transport.socket.SocketMultipleConnectTest;
import io.netty.testsuite.transport.socket.SocketObjectEchoTest;
import io.netty.testsuite.transport.socket.SocketReadPendingTest;
import io.netty.testsuite.transport.socket.SocketRstTest;
import io.netty.testsuite.transport.socket.SocketShutdownOutputByPeerTest;
import io.netty.testsuite.transport.socket.SocketShutdownOutputBySelfTest;
import io.netty.testsuite.transport.socket.SocketSpdyEchoTest;
import io.netty.testsuite.transport.socket.SocketSslEchoTest;
import io.netty.testsuite.transport.socket.SocketSslGreetingTest;
import io.netty.testsuite.transport.socket.SocketSslSessionReuseTest;
import io.netty.testsuite.transport.socket.SocketStartTlsTest;
import io.netty.testsuite.transport.socket.SocketStringEchoTest;
import io.netty.testsuite.transport.socket.SocketTestPermutation;
import io.netty.util.NetUtil;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/**
 * Netty's own socket tests, on our loops in each selector mode and on each native
 * transport. The slow ones, and those with tight time limits, run only in the sweep. A
 * method that is overridden without {@code @Test} does not run.
 * <p>
 * Left out altogether:
 * <ul>
 * <li>{@code SocketConnectionAttemptTest} connects to an outside address.
 * <li>{@code DatagramMulticastTest} and its IPv6 twin send to multicast groups.
 * <li>{@code DatagramUnicastIPv6MappedTest} is about binding the wildcard address.
 * <li>{@code DatagramConnectNotExistsTest} and {@code WriteBeforeRegisteredTest} aim at
 * ports that they have not opened.
 * <li>{@code SocketSslLargeCertificateTest} makes a group of its own.
 * <li>{@code SocketSslClientRenegotiateTest} needs OpenSSL, which is not a dependency.
 * <li>{@code ServerSocketSuspendTest} is disabled in Netty.
 * <li>{@code TrafficShapingHandlerTest} asserts transfer speeds.
 * </ul>
 */
@Tag("selector-modes")
@Tag("sweep")
@ParameterizedClass
@MethodSource("loops")
@SuppressWarnings("JUnitMethodInvoked") // Overrides give Netty's tests other annotations.
class SocketSuiteTests {

	private static ManagedEventLoopGroup group;

	@Parameter(0)
	Transport transport;

	@Parameter(1)
	SelectorMode mode;

	/** The native transports have no mode, so one of the two JVMs is enough for them. */
	static Stream<Arguments> loops() {
		return Stream.concat(SelectorModes.all().stream().map((mode) -> Arguments.of(Transport.NIO, mode)), Stream
			.of(Transport.EPOLL, Transport.IO_URING)
			.filter((transport) -> transport.isAvailable() && SelectorModes.optimized() == SelectorMode.CALLBACK)
			.map((transport) -> Arguments.of(transport, Named.of("none", SelectorMode.CALLBACK))));
	}

	@BeforeParameterizedClassInvocation
	static void useOurGroup(Transport transport, SelectorMode mode) {
		group = SelectorModes.builder(mode).threads(4).build(transport);
		SocketTestPermutation.INSTANCE.use(group);
	}

	@AfterParameterizedClassInvocation
	static void theTestsRanOnOurLoops(Transport transport, SelectorMode mode) {
		List<LoopSnapshot> loops = group.monitors().stream().map(LoopMonitor::snapshot).toList();
		group.close();
		assertThat(loops).anyMatch((loop) -> loop.io().readyKeys() > 0).allSatisfy((loop) -> {
			assertThat(loop.failure()).isNull();
			if (transport == Transport.NIO) {
				assertThat(loop.selector().mode()).isEqualTo(mode);
				assertThat(loop.selector().rebuilds()).isZero();
			}
		});
	}

	private void failsOnNettysOwnLoopOn(Transport failing, String reason) {
		assumeTrue(this.transport != failing, "Fails on Netty's own loop too: " + reason);
	}

	@Nested
	class Addresses extends SocketAddressesTest {

		@Override
		protected void assertAddress(SocketAddress address) {
			assertThat(((InetSocketAddress) address).getAddress().isLoopbackAddress()).isTrue();
		}

	}

	@Nested
	class AutoRead extends SocketAutoReadTest {

	}

	@Nested
	class BufRelease extends SocketBufReleaseTest {

	}

	@Nested
	class CancelWrite extends SocketCancelWriteTest {

	}

	@Nested
	class CloseForcibly extends SocketCloseForciblyTest {

	}

	@Nested
	class CompositeWrite extends CompositeBufferGatheringWriteTest {

	}

	@Nested
	class ConditionalWritability extends SocketConditionalWritabilityTest {

	}

	@Nested
	@Tag("sweep-only")
	class Connect extends SocketConnectTest {

	}

	@Nested
	class DatagramUnicast extends DatagramUnicastInetTest {

		@Override
		public void testBindWithPortOnly(TestInfo info) {
			// Binds the wildcard address.
		}

		@Override
		public void testSimpleSendWithoutBind(TestInfo info) {
			// Sending from an unbound socket binds the wildcard address.
		}

		@Override
		public void testSendToUnresolvableAddress(TestInfo info) {
			// Asks the name server.
		}

	}

	@Nested
	@Tag("sweep-only")
	class DatagramUnicastOverIpv6 extends DatagramUnicastIPv6Test {

		@Override
		public void testBindWithPortOnly(TestInfo info) {
			// Binds the wildcard address.
		}

		@Override
		public void testSimpleSendWithoutBind(TestInfo info) {
			// Sending from an unbound socket binds the wildcard address.
		}

		@Override
		public void testSendToUnresolvableAddress(TestInfo info) {
			// Asks the name server.
		}

	}

	@Nested
	@Tag("sweep-only")
	class DatagramWriteException extends DatagramConnectedWriteExceptionTest {

		@Test
		@Override
		public void testWriteThrowsPortUnreachableException(TestInfo info) throws Throwable {
			failsOnNettysOwnLoopOn(Transport.EPOLL, "no write reports the error");
			super.testWriteThrowsPortUnreachableException(info);
		}

	}

	@Nested
	@Tag("sweep-only")
	class DataReadInitialState extends SocketDataReadInitialStateTest {

	}

	@Nested
	class Echo extends SocketEchoTest {

	}

	@Nested
	@Tag("sweep-only")
	class EndOfStream extends SocketChannelEOFTest {

		@Test
		@Override
		public void readAllPendingOnEOFBeforeConnectComplete(TestInfo info) throws Throwable {
			failsOnNettysOwnLoopOn(Transport.IO_URING, "it blocks its loop before the connect is submitted");
			super.readAllPendingOnEOFBeforeConnectComplete(info);
		}

	}

	@Nested
	@Tag("sweep-only")
	class ExceptionHandling extends SocketExceptionHandlingTest {

	}

	@Nested
	class FileRegion extends SocketFileRegionTest {

		@Test
		@Tag("sweep-only")
		@Override
		public void testFileRegionBeyond2GiB(TestInfo info) throws Throwable {
			super.testFileRegionBeyond2GiB(info);
		}

	}

	@Nested
	@Tag("sweep-only")
	class FixedLengthEcho extends SocketFixedLengthEchoTest {

	}

	@Nested
	@Tag("sweep-only")
	class GatheringWrite extends SocketGatheringWriteTest {

	}

	@Nested
	@Tag("sweep-only")
	class HalfClosed extends SocketHalfClosedTest {

		@Test
		@Override
		public void testAutoCloseFalseDoesShutdownOutput(TestInfo info) throws Throwable {
			failsOnNettysOwnLoopOn(Transport.IO_URING, "it blocks its loop before a write is submitted");
			super.testAutoCloseFalseDoesShutdownOutput(info);
		}

	}

	@Nested
	class MultipleConnect extends SocketMultipleConnectTest {

	}

	@Nested
	class NotYetConnected extends SocketChannelNotYetConnectedTest {

		@Override
		public void readMustBePendingUntilChannelIsActive(TestInfo info) {
			// Binds the wildcard address, on a group of its own.
		}

	}

	@Nested
	@Tag("sweep-only")
	class ObjectEcho extends SocketObjectEchoTest {

	}

	@Nested
	@Tag("sweep-only")
	class ReadPending extends SocketReadPendingTest {

	}

	@Nested
	class Reset extends SocketRstTest {

	}

	@Nested
	class ReusedDescriptor extends AbstractSocketReuseFdTest {

		@Override
		protected SocketAddress newSocketAddress() {
			return new InetSocketAddress(NetUtil.LOCALHOST, 0);
		}

		@Override
		protected List<BootstrapComboFactory<ServerBootstrap, Bootstrap>> newFactories() {
			return SocketTestPermutation.INSTANCE.socket();
		}

	}

	@Nested
	class ShutdownOutputByPeer extends SocketShutdownOutputByPeerTest {

	}

	@Nested
	class ShutdownOutputBySelf extends SocketShutdownOutputBySelfTest {

		@Override
		public void testWriteAfterShutdownOutputNoWritabilityChange(TestInfo info) {
			// Disabled in Netty.
		}

	}

	@Nested
	@Tag("sweep-only")
	class SpdyEcho extends SocketSpdyEchoTest {

	}

	@Nested
	class StartTls extends SocketStartTlsTest {

	}

	@Nested
	@Tag("sweep-only")
	class StringEcho extends SocketStringEchoTest {

	}

	@Nested
	@Tag("sweep-only")
	class TlsEcho extends SocketSslEchoTest {

	}

	@Nested
	class TlsGreeting extends SocketSslGreetingTest {

	}

	@Nested
	@Tag("sweep-only")
	class TlsSessionReuse extends SocketSslSessionReuseTest {

		/** With the JDK's engine only: OpenSSL is not a dependency. */
		@Override
		@ParameterizedTest
		@MethodSource("jdkOnly")
		public void testSslSessionTrustManagerResumption(SslContextBuilder server, SslContextBuilder client,
				TestInfo info) throws Throwable {
			super.testSslSessionTrustManagerResumption(server, client, info);
		}

	}

}
