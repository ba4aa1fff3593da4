package io.eventloops.actuate;

import java.util.List;
import java.util.Map;

import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.internal.SettingKeys;
import io.eventloops.watchdog.Watchdog;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.actuate.endpoint.OperationResponseBody;

/**
 * One group in the endpoint's answer.
 *
 * @param transport its transport
 * @param settings the values in effect, under their keys and as they would be typed
 * @param loops its loops
 */
public record GroupDescriptor(String transport, Map<String, @Nullable Object> settings,
		List<LoopDescriptor> loops) implements OperationResponseBody {

	static GroupDescriptor of(ManagedEventLoopGroup group, Watchdog watchdog) {
		Map<String, @Nullable Object> settings = SettingKeys.values(group.settings());
		settings.keySet().removeAll(List.of("name", "transport"));
		return new GroupDescriptor(group.settings().transport().toString(), settings,
				group.monitors().stream().map((loop) -> LoopDescriptor.of(loop, watchdog)).toList());
	}

}
