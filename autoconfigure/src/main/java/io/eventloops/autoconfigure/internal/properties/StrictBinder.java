package io.eventloops.autoconfigure.internal.properties;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

import io.eventloops.loop.internal.InvalidSettingException;
import io.eventloops.loop.internal.SettingKeys;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.PlaceholdersResolver;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.convert.ConverterNotFoundException;
import org.springframework.core.env.Environment;

/**
 * Boot's binder, without its guesses: it would read {@code task-slice: 250} as
 * milliseconds and {@code threads: 2.5} as 2.
 */
final class StrictBinder implements BindHandler {

	private final PlaceholdersResolver placeholders;

	private final Binder binder;

	StrictBinder(Environment environment) {
		this.placeholders = new PropertySourcesPlaceholdersResolver(environment);
		this.binder = new Binder(ConfigurationPropertySources.get(environment), this::resolve);
	}

	<T> T bindOrCreate(String name, Class<T> type) {
		try {
			return this.binder.bindOrCreate(name, Bindable.of(type), this);
		}
		catch (BindException ex) {
			throw invalid(ex);
		}
	}

	boolean bindFlag(String name, boolean byDefault) {
		try {
			return Boolean.TRUE.equals(this.binder.bind(name, Boolean.class).orElse(byDefault));
		}
		catch (BindException ex) {
			throw invalid(ex);
		}
	}

	private @Nullable Object resolve(@Nullable Object value) {
		Object resolved = this.placeholders.resolvePlaceholders(value);
		return (resolved instanceof CharSequence || resolved instanceof Number) ? resolved.toString().strip()
				: resolved;
	}

	/** Groups are bound one by one, under the names that {@link PropertyNames} finds. */
	@Override
	public <T> @Nullable Bindable<T> onStart(ConfigurationPropertyName name, Bindable<T> target, BindContext context) {
		return name.toString().equals(PropertyNames.GROUPS) ? null : target;
	}

	@Override
	public Object onSuccess(ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object result) {
		ConfigurationProperty property = context.getConfigurationProperty();
		if (result instanceof Duration time && !time.isZero() && property != null
				&& String.valueOf(resolve(property.getValue())).matches("[+-]?\\d+")) {
			throw new IllegalArgumentException("A time needs a unit");
		}
		return result;
	}

	/** A value under a heading's own name is for {@link PropertyNames} to judge. */
	@Override
	public Object onFailure(ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error)
			throws Exception {
		if (error instanceof ConverterNotFoundException && target.getType().toClass().isRecord()) {
			return new Binder(List.of()).bindOrCreate(name, target, null);
		}
		throw error;
	}

	private InvalidConfigurationPropertyValueException invalid(BindException failure) {
		if (NestedExceptionUtils.getRootCause(failure) instanceof InvalidSettingException refusal) {
			return UserSettings.invalid(EventLoopsProperties.PREFIX, refusal);
		}
		ConfigurationProperty property = failure.getProperty();
		// Without the cause, or Boot's report would be about converters and not the
		// setting.
		return new InvalidConfigurationPropertyValueException(failure.getName().toString(),
				(property != null) ? resolve(property.getValue()) : null,
				"Allowed: " + describe(failure.getTarget().getType().toClass()) + ".");
	}

	private static String describe(Class<?> type) {
		if (type == Duration.class) {
			return "a whole number with a unit, such as 250us, 10ms or 15s";
		}
		if (type == Integer.class) {
			return "a whole number, up to " + Integer.MAX_VALUE;
		}
		if (type.isEnum()) {
			return Arrays.stream(type.getEnumConstants())
				.map((constant) -> String.valueOf(SettingKeys.typed(constant)))
				.collect(Collectors.joining(", "));
		}
		return "true or false";
	}

}
