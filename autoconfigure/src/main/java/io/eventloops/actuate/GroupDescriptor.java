package io.eventloops.actuate;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

import io.eventloops.loop.GroupSettings;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.internal.Durations;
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
		return new GroupDescriptor(group.settings().transport().toString(), describe(group.settings()),
				group.monitors()
					.stream()
					.map((loop) -> LoopDescriptor.of(loop.snapshot(), watchdog.currentStall(loop)))
					.toList());
	}

	private static Map<String, @Nullable Object> describe(GroupSettings settings) {
		Map<String, @Nullable Object> values = new LinkedHashMap<>();
		values.put("threads", settings.threads());
		values.put("selector.disable-optimization", settings.selector().disableOptimization());
		values.put("selector.rebuild-threshold", settings.selector().rebuildThreshold());
		values.put("pending-tasks.high-water-mark", settings.pendingTasks().highWaterMark());
		values.put("pending-tasks.max", settings.pendingTasks().max());
		values.put("pending-tasks.max-wait", settings.pendingTasks().maxWait());
		values.put("pending-tasks.library-packages", settings.pendingTasks().libraryPackages());
		values.put("task-slice", settings.taskSlice());
		values.put("idle-spin", settings.idleSpin());
		values.put("chooser", settings.chooser().name().toLowerCase(Locale.ROOT).replace('_', '-'));
		values.put("stall.threshold", settings.stall().threshold());
		values.put("stall.unhealthy-after", settings.stall().unhealthyAfter());
		values.put("shutdown.quiet-period", settings.shutdown().quietPeriod());
		values.put("shutdown.timeout", settings.shutdown().timeout());
		values.replaceAll((key, value) -> (value instanceof Duration time) ? Durations.format(time) : value);
		return values;
	}

}
