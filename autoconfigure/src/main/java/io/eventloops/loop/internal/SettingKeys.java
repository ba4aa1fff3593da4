package io.eventloops.loop.internal;

import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

import org.jspecify.annotations.Nullable;

/**
 * Derives the keys of settings from the components of nested records, so that no list of
 * keys is kept by hand.
 */
public final class SettingKeys {

	private SettingKeys() {
	}

	/** Lists a record type's keys, such as {@code pending-tasks.max}. */
	public static List<String> of(Class<?> type) {
		return List.copyOf(collect("", type, null, new LinkedHashMap<>()).keySet());
	}

	/** Lists a record's values under their keys, as they would be typed. */
	public static Map<String, @Nullable Object> values(Record settings) {
		return collect("", settings.getClass(), settings, new LinkedHashMap<>());
	}

	/** Writes a value as it would be typed, such as {@code least-loaded}. */
	public static @Nullable Object typed(@Nullable Object value) {
		if (value instanceof Enum<?> constant) {
			return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
		}
		return (value instanceof Duration time) ? Durations.format(time) : value;
	}

	private static Map<String, @Nullable Object> collect(String prefix, Class<?> type, @Nullable Object settings,
			Map<String, @Nullable Object> found) {
		for (RecordComponent component : type.getRecordComponents()) {
			String key = prefix + component.getName().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
			try {
				Object value = (settings != null) ? component.getAccessor().invoke(settings) : null;
				if (component.getType().isRecord()) {
					collect(key + ".", component.getType(), value, found);
				}
				else if (component.getType() != Map.class) {
					found.put(key, typed(value));
				}
			}
			catch (ReflectiveOperationException ex) {
				throw new IllegalStateException("Cannot read " + key, ex);
			}
		}
		return found;
	}

}
