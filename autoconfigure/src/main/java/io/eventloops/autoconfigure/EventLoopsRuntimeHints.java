package io.eventloops.autoconfigure;

import io.eventloops.autoconfigure.internal.properties.EventLoopsProperties;
import io.eventloops.autoconfigure.internal.properties.GroupProperties;
import io.eventloops.loop.GroupSettings;
import io.netty.channel.EventLoop;
import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.aot.hint.TypeReference;

/**
 * The reflection that Spring cannot infer: the view of a loop for resolvers, the records
 * of the settings, and the fields of the JDK's selector.
 */
final class EventLoopsRuntimeHints implements RuntimeHintsRegistrar {

	@Override
	public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
		new BindingReflectionHintsRegistrar().registerReflectionHints(hints.reflection(), GroupProperties.class,
				EventLoopsProperties.class, GroupSettings.class);
		hints.proxies().registerJdkProxy(EventLoop.class);
		hints.reflection()
			.registerType(TypeReference.of("sun.nio.ch.SelectorImpl"),
					(type) -> type.withField("selectedKeys").withField("publicSelectedKeys"));
	}

}
