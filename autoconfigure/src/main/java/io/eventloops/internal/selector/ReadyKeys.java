package io.eventloops.internal.selector;

import java.nio.channels.SelectionKey;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;

import org.jspecify.annotations.Nullable;

/**
 * The ready keys of a selector, in an array. The selector fills it either as its
 * selected-key set or as the consumer of a select. A key's registration knows whether it
 * is in here, so every operation takes constant time and allocates nothing.
 * <p>
 * There are two arrays, flipped at each dispatch, because a handler can force a select
 * while the batch before is still being worked through.
 */
final class ReadyKeys extends AbstractSet<SelectionKey> implements Consumer<SelectionKey> {

	private static final int INITIAL_CAPACITY = 64;

	private @Nullable KeyRegistration[] filling = new KeyRegistration[INITIAL_CAPACITY];

	private @Nullable KeyRegistration[] spare = new KeyRegistration[INITIAL_CAPACITY];

	private int size;

	@Override
	public void accept(SelectionKey key) {
		add(key);
	}

	/**
	 * Adds a key, or merges its events if it is already waiting: kqueue reports reading
	 * and writing separately.
	 */
	@Override
	public boolean add(SelectionKey key) {
		KeyRegistration registration = KeyRegistration.of(key);
		// First, so that a key is not left marked as waiting when there is no memory.
		if (this.size == this.filling.length) {
			this.filling = Arrays.copyOf(this.filling, this.size * 2);
		}
		if (!registration.merge(key)) {
			return false;
		}
		this.filling[this.size++] = registration;
		return true;
	}

	@Override
	public boolean contains(Object key) {
		return key instanceof SelectionKey selectionKey && KeyRegistration.of(selectionKey).isPending();
	}

	/**
	 * Leaves the key where it is. The selector removes only cancelled keys, and the
	 * dispatch passes over those without a search.
	 */
	@Override
	public boolean remove(Object key) {
		return false;
	}

	@Override
	public int size() {
		return this.size;
	}

	@Override
	public Iterator<SelectionKey> iterator() {
		return Arrays.stream(this.filling, 0, this.size).map(KeyRegistration::<SelectionKey>attachment).iterator();
	}

	/**
	 * Hands each key to its handle, in the order of arrival.
	 * @return the number of keys
	 */
	int dispatch() {
		@Nullable KeyRegistration[] batch = this.filling;
		int count = this.size;
		this.filling = this.spare;
		this.spare = batch;
		this.size = 0;
		int next = 0;
		try {
			while (next < count) {
				take(batch, next++).dispatch();
			}
		}
		finally {
			// After an error, the next select reports the rest again.
			while (next < count) {
				take(batch, next++).clearPending();
			}
		}
		return count;
	}

	private static KeyRegistration take(@Nullable KeyRegistration[] batch, int index) {
		KeyRegistration registration = Objects.requireNonNull(batch[index]);
		// An emptied slot lets a closed channel be collected.
		batch[index] = null;
		return registration;
	}

}
