package io.eventloops.nettysuite;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;

import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.SelectorMode;
import io.eventloops.testing.SelectorModes;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.testsuite.transport.AbstractSingleThreadEventLoopTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Netty's contract for a single-threaded event loop. The shutdown tests allow only 200 to
 * 600 ms, which a busy machine can miss, so they run in the sweep alone.
 */
@Tag("selector-modes")
@Tag("sweep")
@ParameterizedClass
@MethodSource(SelectorModes.ALL)
@SuppressWarnings("JUnitMethodInvoked") // Overrides give Netty's tests other annotations.
class EventLoopContractTests extends AbstractSingleThreadEventLoopTest {

	private final List<ManagedEventLoopGroup> groups = new ArrayList<>();

	@Parameter
	SelectorMode mode;

	@AfterEach
	void closeGroups() {
		this.groups.forEach(ManagedEventLoopGroup::close);
	}

	@Override
	protected EventLoopGroup newEventLoopGroup() {
		ManagedEventLoopGroup group = SelectorModes.builder(this.mode).threads(2).build();
		this.groups.add(group);
		return group;
	}

	@Override
	protected EventLoopGroup newAutoScalingEventLoopGroup() {
		throw new UnsupportedOperationException("A group has a fixed number of loops");
	}

	@Override
	protected Channel newChannel() {
		return new NioSocketChannel();
	}

	@Override
	protected Class<? extends ServerChannel> serverChannelClass() {
		return LoopbackServerChannel.class;
	}

	@Override
	protected boolean supportsChannelIteration() {
		return true;
	}

	@Override
	public void testAutoScalingEventLoopGroupCanScaleDownAndBeUsed() {
		// Not run: a group has a fixed number of loops.
	}

	@Override
	public void testSubmittingTaskWakesUpSuspendedExecutor() {
		// Not run: loops are never suspended.
	}

	@Test
	@Tag("sweep-only")
	@Override
	public void shutdownBeforeStart() throws Exception {
		super.shutdownBeforeStart();
	}

	@Test
	@Tag("sweep-only")
	@Override
	public void shutdownGracefullyZeroQuietBeforeStart() throws Exception {
		super.shutdownGracefullyZeroQuietBeforeStart();
	}

	@Test
	@Tag("sweep-only")
	@Override
	public void testShutdownGracefullyNoQuietPeriod() throws Exception {
		super.testShutdownGracefullyNoQuietPeriod();
	}

	@Test
	@Tag("sweep-only")
	@Override
	public void shutdownGracefullyBeforeStart() throws Exception {
		super.shutdownGracefullyBeforeStart();
	}

	@Test
	@Tag("sweep-only")
	@Override
	public void gracefulShutdownAfterStart() throws Exception {
		super.gracefulShutdownAfterStart();
	}

	/** Binds loopback where the contract asks for the wildcard address. */
	public static final class LoopbackServerChannel extends NioServerSocketChannel {

		@Override
		protected void doBind(SocketAddress wildcard) throws Exception {
			super.doBind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
		}

	}

}
