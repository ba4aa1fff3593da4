package io.eventloops.internal.selector;

import java.io.IOException;
import java.nio.channels.Selector;
import java.util.Set;

import io.eventloops.loop.SelectorMode;
import io.eventloops.testing.FaultySelectors;
import io.eventloops.testing.SelectorModes;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

@Tag("selector-modes")
class SelectorInstrumentationTests {

	private final ReadyKeys keys = new ReadyKeys();

	@Test
	void theKeySetIsReplacedExactlyWhenTheJvmOpensThePackage() throws IOException {
		boolean open = SelectorModes.optimized() == SelectorMode.INSTRUMENTED;
		try (Selector selector = Selector.open()) {
			SelectorReport status = SelectorInstrumentation.apply(selector, this.keys, false);
			assertThat(status.optimized()).isTrue();
			assertThat(status.instrumented()).isEqualTo(open);
			assertThat(status.reason())
				.isEqualTo(open ? "java.base opens sun.nio.ch" : "java.base does not open sun.nio.ch");
			assertThat(selector.selectedKeys() instanceof ReadyKeys).isEqualTo(open);
		}
	}

	@Test
	void aDisabledOptimizationLeavesTheSelectorAlone() throws IOException {
		try (Selector selector = Selector.open()) {
			assertThat(SelectorInstrumentation.apply(selector, this.keys, true))
				.isEqualTo(SelectorReport.plain("the optimization is disabled"));
			assertThat(selector.selectedKeys()).isNotSameAs(this.keys);
		}
	}

	@Test
	void aForeignSelectorIsPlainAndNamed() throws IOException {
		try (Selector selector = FaultySelectors.wrapping().openSelector()) {
			SelectorReport status = SelectorInstrumentation.apply(selector, this.keys, false);
			assertThat(status.optimized()).isFalse();
			assertThat(status.reason()).isEqualTo(selector.getClass().getName() + " is not a sun.nio.ch.SelectorImpl");
		}
	}

	@Test
	void aSwapThatFailsHalfWayIsUndone() {
		Fields target = new Fields();
		Set<?> original = target.fits;
		assertThatIllegalArgumentException().isThrownBy(() -> SelectorInstrumentation.swap(target,
				Fields.class.getDeclaredField("fits"), Fields.class.getDeclaredField("doesNotFit"), this.keys));
		assertThat(target.fits).isSameAs(original);
	}

	static final class Fields {

		Set<?> fits = Set.of();

		String doesNotFit = "";

	}

}
