package io.eventloops.autoconfigure.internal.properties;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import io.eventloops.loop.internal.SettingKeys;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Goes through every name written under {@code eventloops}, to find the named groups and
 * to refuse what no setting would read. Boot's own check for unknown keys passes over
 * environment variables and does not say what is allowed. Docker and Kubernetes derive
 * variables from the names of services, so a variable is refused only if it resembles a
 * setting.
 */
final class PropertyNames {

	static final String GROUPS = EventLoopsProperties.PREFIX + ".groups";

	private static final List<String> GROUP_KEYS = SettingKeys.of(GroupProperties.class);

	private static final List<String> TOP_LEVEL_KEYS = Stream
		.concat(GROUP_KEYS.stream(), SettingKeys.of(EventLoopsProperties.class).stream())
		.toList();

	/** The groups found so far, by their flat name. */
	private final Map<String, String> groups = new LinkedHashMap<>();

	private PropertyNames() {
	}

	/**
	 * Checks all names.
	 * @return the named groups, in lower case with dashes
	 */
	static Collection<String> checkAndFindGroups(Environment environment) {
		PropertyNames names = new PropertyNames();
		// Files first: only they can tell where the dashes of a group's name belong.
		for (boolean variables : new boolean[] { false, true }) {
			for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
				if (source instanceof IterableConfigurationPropertySource iterable
						&& (source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource) == variables) {
					iterable.stream()
						.filter(PropertyNames::isOurs)
						.forEach((name) -> names.check(name, source, variables));
				}
			}
		}
		return names.groups.values();
	}

	/** A name without case and separators, in which all its spellings are equal. */
	static String flat(Object name) {
		return name.toString().toLowerCase(Locale.ROOT).replaceAll("[-_.\\[\\]]", "");
	}

	private static boolean isOurs(ConfigurationPropertyName name) {
		if (name.isEmpty()) {
			return false;
		}
		String first = name.getElement(0, Form.UNIFORM);
		return first.equals(EventLoopsProperties.PREFIX) || (first.equals("event") && name.getNumberOfElements() > 2
				&& name.getElement(1, Form.UNIFORM).equals("loops"));
	}

	private void check(ConfigurationPropertyName name, ConfigurationPropertySource source, boolean variable) {
		String group = null;
		if (ConfigurationPropertyName.of(GROUPS).isAncestorOf(name)) {
			int keyStart = variable ? keyStart(name) : 3;
			if (keyStart < 0) {
				return;
			}
			group = groupOf(name, keyStart);
		}
		ConfigurationProperty property = source.getConfigurationProperty(name);
		Object value = (property != null) ? property.getValue() : null;
		String prefix = (group != null) ? GROUPS + "." + group : EventLoopsProperties.PREFIX;
		List<String> keys = (group != null) ? GROUP_KEYS : TOP_LEVEL_KEYS;
		String index = name.isNumericIndex(name.getNumberOfElements() - 1)
				? "[" + name.getLastElement(Form.UNIFORM) + "]" : "";
		String written = flat(name);
		for (String key : keys) {
			String known = prefix + "." + key + (key.matches(".*(packages|exclude)") ? index : "");
			if (flat(known).equals(written)) {
				if (source.getConfigurationProperty(ConfigurationPropertyName.of(known)) != null) {
					return;
				}
				throw new InvalidConfigurationPropertyValueException(name.toString(), value,
						"This spelling is not read. Write " + known + ", or as an environment variable "
								+ known.replace("-", "").replace('.', '_').toUpperCase(Locale.ROOT) + ".");
			}
		}
		boolean mistake = variable
				? keys.stream().anyMatch((key) -> NearMiss.of(key, written.substring(flat(prefix).length())))
				: !isEmpty(value) || !isHeading(written, prefix, keys);
		if (mistake) {
			throw new InvalidConfigurationPropertyValueException(name.toString(), value,
					"There is no such setting. Allowed under " + prefix + ": " + String.join(", ", keys)
							+ ((group != null) ? "." : ", and groups.<name>.<key>."));
		}
	}

	private static boolean isEmpty(@Nullable Object value) {
		return value == null || value.toString().isBlank() || (value instanceof Map<?, ?> map && map.isEmpty());
	}

	/** Whether the name is a YAML heading, which may have nothing under it. */
	private static boolean isHeading(String written, String prefix, List<String> keys) {
		return written.equals(flat(GROUPS)) || keys.stream()
			.flatMap((key) -> Stream.iterate(ConfigurationPropertyName.of(prefix + "." + key),
					(name) -> !name.isEmpty(), ConfigurationPropertyName::getParent))
			.anyMatch((name) -> flat(name).equals(written));
	}

	/**
	 * Finds where the group's name ends in EVENTLOOPS_GROUPS_REACTOR_TCP_THREADS: before
	 * a key, or else before a near miss of one.
	 */
	private static int keyStart(ConfigurationPropertyName name) {
		return Stream.<BiPredicate<String, String>>of((key, rest) -> flat(key).equals(rest), NearMiss::of)
			.flatMapToInt((test) -> IntStream.range(3, name.getNumberOfElements())
				.filter((i) -> GROUP_KEYS.stream()
					.anyMatch((key) -> test.test(key, flat(name.subName(i)).replaceAll("\\d+$", "")))))
			.findFirst()
			.orElse(-1);
	}

	private String groupOf(ConfigurationPropertyName name, int keyStart) {
		String written = IntStream.range(2, keyStart)
			.mapToObj((i) -> name.getElement(i, Form.ORIGINAL))
			.collect(Collectors.joining("-"));
		String group = written.replaceAll("(?<=[a-z0-9])(?=[A-Z])", "-").replace('_', '-').toLowerCase(Locale.ROOT);
		if (!group.matches("[a-z][a-z0-9-]{0,63}")) {
			throw new InvalidConfigurationPropertyValueException(GROUPS, written,
					"Allowed as the name of a group: a letter and up to 63 more letters, digits and dashes.");
		}
		return this.groups.computeIfAbsent(flat(group), (unused) -> builtInSpelling(group));
	}

	private static String builtInSpelling(String group) {
		return Stream.of(IntegrationKind.values())
			.flatMap((kind) -> Stream.of(kind.toString(), kind.acceptorGroup()))
			.filter((builtIn) -> flat(builtIn).equals(flat(group)))
			.findFirst()
			.orElse(group);
	}

}
