package io.eventloops.internal.transport;

import java.util.ArrayList;
import java.util.List;

import io.netty.channel.IoEvent;
import io.netty.channel.IoHandle;
import io.netty.channel.IoOps;
import io.netty.channel.IoRegistration;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoOps;
import io.netty.channel.epoll.EpollSocketChannel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

import static org.assertj.core.api.Assertions.assertThat;

@EnabledIf("hasEpoll")
class TrackedEpollHandleTests {

	private final EpollIoOps paused = EpollIoOps.EPOLLRDHUP;

	private final EpollIoOps reading = this.paused.with(EpollIoOps.EPOLLIN);

	private final Loop loop = new Loop();

	private final TrackedEpollHandle handle = new TrackedEpollHandle((IoHandle) new EpollSocketChannel().unsafe(),
			this.loop);

	static boolean hasEpoll() {
		return Epoll.isAvailable();
	}

	@BeforeEach
	void startReading() {
		this.handle.registeredAs(this.loop);
		this.handle.submit(this.reading);
	}

	@AfterEach
	void close() throws Exception {
		this.handle.fd().close();
	}

	@Test
	void aPauseThatIsTakenBackNeverReachesTheKernel() {
		this.handle.submit(this.paused);
		this.handle.submit(this.reading);
		this.handle.submitPostponed();
		assertThat(this.loop.submitted).containsExactly(this.reading);
	}

	@Test
	void aPauseThatLastsReachesItOnceBeforeTheNextLook() {
		this.handle.submit(this.paused);
		assertThat(this.loop.submitted).containsExactly(this.reading);
		this.handle.submitPostponed();
		this.handle.submitPostponed();
		this.handle.submit(this.reading);
		assertThat(this.loop.submitted).containsExactly(this.reading, this.paused, this.reading);
	}

	@Test
	void anotherChangeTakesThePausesPlace() {
		EpollIoOps writing = this.paused.with(EpollIoOps.EPOLLOUT);
		this.handle.submit(this.paused);
		this.handle.submit(writing);
		this.handle.submitPostponed();
		assertThat(this.loop.submitted).containsExactly(this.reading, writing);
	}

	@Test
	void thePauseOfAClosedDescriptorIsDropped() throws Exception {
		this.handle.submit(this.paused);
		this.handle.fd().close();
		this.handle.submitPostponed();
		assertThat(this.loop.submitted).containsExactly(this.reading);
	}

	@Test
	void aPauseFromAnotherThreadIsNotPostponed() {
		this.loop.isCaller = false;
		this.handle.submit(this.paused);
		assertThat(this.loop.submitted).containsExactly(this.reading, this.paused);
	}

	private static final class Loop implements HandleListener, IoRegistration {

		final List<IoOps> submitted = new ArrayList<>();

		boolean isCaller = true;

		@Override
		public long submit(IoOps ops) {
			this.submitted.add(ops);
			return 0;
		}

		@Override
		public boolean postpone(TrackedHandle handle) {
			return this.isCaller;
		}

		@Override
		public void dispatch(TrackedHandle handle, IoRegistration registration, IoEvent event) {
		}

		@Override
		public void removed(TrackedHandle handle) {
		}

		@Override
		@SuppressWarnings("TypeParameterUnusedInFormals")
		public <T> T attachment() {
			return null;
		}

		@Override
		public boolean isValid() {
			return true;
		}

		@Override
		public boolean cancel() {
			return false;
		}

	}

}
