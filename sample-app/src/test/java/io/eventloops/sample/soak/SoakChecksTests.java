package io.eventloops.sample.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

class SoakChecksTests {

	private static final long MIB = 1 << 20;

	@Test
	void numbersInOrderAreNoFault() {
		assertThat(faults(0, 0, 1, 2)).isEmpty();
		assertThat(faults(-1, 7, 8, 9)).isEmpty();
	}

	@Test
	void aLostRepeatedOrReorderedMessageIsAFault() {
		assertThat(faults(0, 1, 2)).containsExactly("lost or reordered message: got 1 instead of 0");
		assertThat(faults(0, 0, 1, 1, 2)).containsExactly("repeated or reordered message: got 1 instead of 2");
		assertThat(faults(-1, 4, 6, 5, 7)).hasSize(2);
	}

	@Test
	void aCutMessageOrOneOfAnotherTopicIsAFault() {
		List<Sequence> sequences = Message.sequences(-1, new Faults());
		String line = "MSG " + Message.of(3, 1, 5);
		Message.check(line, 3, sequences);
		assertThat(sequences.get(1).next()).isEqualTo(6);
		assertThatIllegalStateException().isThrownBy(() -> Message.check(line.substring(0, 20), 3, sequences));
		assertThatIllegalStateException().isThrownBy(() -> Message.check(line, 4, sequences));
	}

	@Test
	void steadyGrowthOfTheHeapIsAFaultButWarmingUpAndSpikesAreNot() {
		assertThat(keepsGrowing((i) -> i * MIB)).isTrue();
		assertThat(keepsGrowing((i) -> Math.min(i, 3) * 10 * MIB)).isFalse();
		assertThat(keepsGrowing((i) -> (i == 11) ? 50 * MIB : MIB)).isFalse();
	}

	private static List<String> faults(long first, long... numbers) {
		List<String> faults = new ArrayList<>();
		LongStream.of(numbers).forEach(new Sequence(first, faults::add)::accept);
		return faults;
	}

	private static boolean keepsGrowing(LongUnaryOperator reading) {
		HeapTrend trend = new HeapTrend();
		LongStream.range(0, 12).map(reading).forEach(trend::add);
		return trend.keepsGrowing();
	}

}
