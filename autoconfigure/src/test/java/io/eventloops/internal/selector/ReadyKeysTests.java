package io.eventloops.internal.selector;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class ReadyKeysTests {

	private final ReadyKeys keys = new ReadyKeys();

	private final List<Integer> events = new ArrayList<>();

	@Test
	void aKeyPassedToTheCallbackTwiceKeepsBothEvents() throws IOException {
		FakeKey key = new FakeKey(this.events::add);
		this.keys.accept(key.ready(OP_READ));
		this.keys.accept(key.ready(OP_WRITE));
		assertThat(this.keys.dispatch()).isOne();
		assertThat(this.events).containsExactly(OP_READ | OP_WRITE);
	}

	@Test
	void aKeyThatTheSelectorFindsInTheSetAndUpdatesKeepsBothEvents() throws IOException {
		FakeKey key = new FakeKey(this.events::add);
		this.keys.add(key.ready(OP_READ));
		assertThat(this.keys.contains(key)).isTrue();
		key.ready(OP_READ | OP_WRITE);
		this.keys.dispatch();
		assertThat(this.events).containsExactly(OP_READ | OP_WRITE);
	}

	@Test
	void anEventWhoseInterestWasWithdrawnIsDropped() throws IOException {
		FakeKey key = new FakeKey(this.events::add);
		this.keys.add(key.ready(OP_READ | OP_WRITE));
		key.interestOps(OP_WRITE);
		this.keys.dispatch();
		assertThat(this.events).containsExactly(OP_WRITE);
	}

	@Test
	void aDispatchedKeyCanBeCollected() throws IOException {
		WeakReference<FakeKey> key = addKey();
		this.keys.dispatch();
		await().until(() -> {
			System.gc();
			return key.get() == null;
		});
	}

	private WeakReference<FakeKey> addKey() throws IOException {
		FakeKey key = new FakeKey(this.events::add);
		this.keys.add(key.ready(OP_READ));
		return new WeakReference<>(key);
	}

	@ParameterizedTest
	@ValueSource(ints = { 1, 2, 3, 4, 5, 6, 7, 8 })
	void behavesLikeAnOrderedMapOfEvents(int seed) throws IOException {
		Model model = new Model(new Random(seed), (seed % 2 == 0) ? 12 : 3000);
		for (int round = 0; round < 40; round++) {
			for (int i = model.random.nextInt(2 * model.all.size()); i >= 0; i--) {
				model.step();
			}
			model.dispatch();
		}
		assertThat(model.delivered).isPositive();
	}

	/** Reports and cancels keys at random, also from inside a dispatch. */
	private final class Model {

		private final Random random;

		private final List<FakeKey> all = new ArrayList<>();

		private Map<FakeKey, Integer> waiting = new LinkedHashMap<>();

		private Map<FakeKey, Integer> batch = new LinkedHashMap<>();

		private int delivered;

		Model(Random random, int size) throws IOException {
			this.random = random;
			for (int i = 0; i < size; i++) {
				int index = i;
				this.all.add(new FakeKey((ops) -> received(this.all.get(index), ops)));
			}
		}

		void step() {
			FakeKey key = this.all.get(this.random.nextInt(this.all.size()));
			if (!key.isValid()) {
				return;
			}
			if (this.random.nextInt(200) == 0) {
				KeyRegistration.of(key).cancel();
				return;
			}
			Map<FakeKey, Integer> place = this.batch.containsKey(key) ? this.batch : this.waiting;
			boolean known = place.containsKey(key);
			int ops = this.random.nextBoolean() ? OP_READ : OP_WRITE;
			assertThat(ReadyKeysTests.this.keys.contains(key)).isEqualTo(known);
			assertThat(ReadyKeysTests.this.keys.add(key.ready(ops))).isEqualTo(!known);
			place.merge(key, ops, (first, second) -> first | second);
			assertThat(ReadyKeysTests.this.keys.size()).isEqualTo(this.waiting.size());
		}

		void dispatch() {
			assertThat(List.copyOf(ReadyKeysTests.this.keys)).isEqualTo(List.copyOf(this.waiting.keySet()));
			this.batch = this.waiting;
			this.waiting = new LinkedHashMap<>();
			int expected = this.batch.size();
			assertThat(ReadyKeysTests.this.keys.dispatch()).isEqualTo(expected);
			assertThat(this.batch.keySet()).noneMatch(FakeKey::isValid);
			this.batch.clear();
		}

		private void received(FakeKey key, int ops) {
			assertThat(this.batch.keySet().stream().filter(FakeKey::isValid).findFirst()).containsSame(key);
			assertThat(ops).isEqualTo(this.batch.remove(key));
			this.delivered++;
			if (this.random.nextInt(4) == 0) {
				step();
			}
		}

	}

}
