package io.eventloops.internal.selector;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.spi.SelectorProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

import io.eventloops.loop.SelectorMode;
import io.eventloops.testing.SelectorModes;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoOps;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.awaitility.Awaitility.await;

/**
 * The handler on real selectors, driven one select at a time.
 */
@Tag("selector-modes")
@ParameterizedClass
@MethodSource(SelectorModes.ALL)
class SelectorIoHandlerTests {

	private final List<TestHandle> handles = new ArrayList<>();

	private final List<Integer> events = new ArrayList<>();

	private SelectorIoHandler handler;

	@Parameter
	SelectorMode mode;

	@BeforeEach
	void open() {
		this.handler = new SelectorIoHandler(
				new SelectorOptions(SelectorProvider.provider(), this.mode == SelectorMode.PLAIN, 512));
		assertThat(this.handler.report().optimized()).isEqualTo(this.mode != SelectorMode.PLAIN);
		assertThat(this.handler.report().instrumented()).isEqualTo(this.mode == SelectorMode.INSTRUMENTED);
	}

	@AfterEach
	void close() throws IOException {
		this.handler.destroy();
		for (TestHandle handle : this.handles) {
			handle.close();
		}
	}

	@Test
	void moreReadyKeysThanTheArraysHoldAreEachServedOnce() throws IOException {
		int[] served = new int[2100];
		for (int i = 0; i < served.length; i++) {
			int index = i;
			register((ops) -> served[index]++);
		}
		// The kernel hands over at most 1,024 at a time, so it takes several selects.
		for (int i = 0; i < 4; i++) {
			forceSelect();
		}
		assertThat(poll()).isEqualTo(served.length);
		assertThat(served).containsOnly(1);
	}

	@Test
	void aKeyReportedAsReadableAndThenAsWritableGetsBothInOneEvent() throws IOException {
		IoRegistration registration = register(this.events::add);
		registration.submit(NioIoOps.READ);
		DatagramChannel socket = (DatagramChannel) this.handles.get(0).selectableChannel();
		socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
		socket.send(ByteBuffer.allocate(1), socket.getLocalAddress());
		await().pollInSameThread().until(() -> {
			forceSelect();
			return registration.<SelectionKey>attachment().isReadable();
		});
		registration.submit(NioIoOps.READ_AND_WRITE);
		poll();
		assertThat(this.events).containsExactly(SelectionKey.OP_READ | SelectionKey.OP_WRITE);
	}

	@Test
	void aSelectForcedInTheMiddleOfADispatchLosesNoKey() throws IOException {
		List<IoRegistration> registrations = new ArrayList<>();
		for (int i = 0; i < 50; i++) {
			int index = i;
			registrations.add(register((ops) -> {
				this.events.add(index);
				assertThatNoException().isThrownBy(this::forceSelect);
				registrations.get(index).submit(NioIoOps.NONE);
			}));
		}
		for (int i = 0; i < 60; i++) {
			poll();
		}
		assertThat(this.events).hasSize(50).doesNotHaveDuplicates();
	}

	@Test
	void hundredsOfKeysCancelledDuringADispatchGetNoEventAndStayOpen() throws IOException {
		List<IoRegistration> registrations = new ArrayList<>();
		for (int i = 0; i < 600; i++) {
			registrations.add(register((ops) -> {
				this.events.add(ops);
				registrations.forEach(IoRegistration::cancel);
			}));
		}
		poll();
		assertThat(poll()).isZero();
		assertThat(this.events).hasSize(1);
		assertThat(this.handles)
			.allMatch((handle) -> handle.selectableChannel().isOpen() && !handle.selectableChannel().isRegistered());
	}

	@Test
	void aRebuildKeepsInterestsAndGivesTheRegistrationItsNewKey() throws IOException {
		IoRegistration registration = register(this.events::add);
		SelectionKey before = registration.attachment();
		this.handler.rebuild();
		SelectionKey after = registration.attachment();
		assertThat(before.selector().isOpen()).isFalse();
		assertThat(after.selector().isOpen()).isTrue();
		assertThat(after.interestOps()).isEqualTo(SelectionKey.OP_WRITE);
		assertThat(this.handler.rebuilds()).isOne();
		assertThat(this.handler.report().optimized()).isEqualTo(this.mode != SelectorMode.PLAIN);
		assertThat(this.handler.report().instrumented()).isEqualTo(this.mode == SelectorMode.INSTRUMENTED);
		poll();
		assertThat(this.events).containsExactly(SelectionKey.OP_WRITE);
	}

	@Test
	void aKeyThatWasWaitingForItsDispatchIsServedAfterARebuild() throws IOException {
		register(this.events::add);
		forceSelect();
		this.handler.rebuild();
		poll();
		assertThat(this.events).containsExactly(SelectionKey.OP_WRITE);
	}

	@Test
	void aRebuildLeavesAChannelThatHasLeftTheLoopAlone() throws IOException {
		register(this.events::add).cancel();
		this.handler.rebuild();
		assertThat(poll()).isZero();
		assertThat(this.handles.get(0).selectableChannel().isOpen()).isTrue();
	}

	private IoRegistration register(IntConsumer onEvent) throws IOException {
		TestHandle handle = TestHandle.writable(onEvent);
		this.handles.add(handle);
		IoRegistration registration = this.handler.register(handle);
		registration.submit(NioIoOps.WRITE);
		return registration;
	}

	/** Registers a channel again before the selector has dropped its cancelled key. */
	private void forceSelect() throws IOException {
		try (TestHandle handle = TestHandle.writable(this.events::add)) {
			this.handler.register(handle).cancel();
			assertThat(this.handler.register(handle).cancel()).isTrue();
		}
	}

	private int poll() {
		return this.handler.run(new NeverBlock());
	}

	private static final class NeverBlock implements IoHandlerContext {

		@Override
		public boolean canBlock() {
			return false;
		}

		@Override
		public long delayNanos(long now) {
			return 0;
		}

		@Override
		public long deadlineNanos() {
			return 0;
		}

	}

}
