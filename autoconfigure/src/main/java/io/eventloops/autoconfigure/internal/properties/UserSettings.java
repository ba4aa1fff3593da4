package io.eventloops.autoconfigure.internal.properties;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.GroupSettings;
import io.eventloops.loop.Transport;
import io.eventloops.loop.internal.InvalidSettingException;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.core.env.Environment;

/**
 * Everything that the user wrote under {@code eventloops}, checked as a whole. Each fault
 * is an {@link InvalidConfigurationPropertyValueException}, which Boot turns into its
 * report.
 */
public final class UserSettings {

	private static final String PREFIX = EventLoopsProperties.PREFIX;

	private final GroupProperties topLevel;

	private final EventLoopsProperties properties;

	private final Map<String, GroupProperties> groups = new LinkedHashMap<>();

	private final Map<IntegrationKind, String> integrationGroups = new EnumMap<>(IntegrationKind.class);

	private UserSettings(Environment environment) {
		StrictBinder binder = new StrictBinder(environment);
		for (String name : PropertyNames.checkAndFindGroups(environment)) {
			this.groups.put(name, bindGroup(binder, name, prefixOf(name)));
		}
		this.topLevel = bindGroup(binder, GroupSettings.DEFAULT_NAME, PREFIX);
		this.properties = binder.bindOrCreate(PREFIX, EventLoopsProperties.class);
		for (IntegrationKind kind : IntegrationKind.values()) {
			this.integrationGroups.put(kind, resolveGroup(kind));
		}
	}

	public static UserSettings read(Environment environment) {
		return new UserSettings(environment);
	}

	/** Reads one switch alone, for a condition. */
	public static boolean flag(Environment environment, String name, boolean byDefault) {
		return new StrictBinder(environment).bindFlag(name, byDefault);
	}

	/** Returns the settings that belong to no group. */
	public EventLoopsProperties properties() {
		return this.properties;
	}

	/** Lists the groups under {@code eventloops.groups}. */
	public Set<String> namedGroups() {
		return this.groups.keySet();
	}

	/** Tells whether the user has left an integration on. */
	public boolean isEnabled(IntegrationKind kind) {
		return this.properties.integrations().of(kind).enabled();
	}

	/** Names the group that an integration is to run on. */
	public String groupOf(IntegrationKind kind) {
		return Objects.requireNonNull(this.integrationGroups.get(kind));
	}

	/**
	 * Returns the transport that a group has to use.
	 * @param group the group's name
	 * @return the transport, or {@code null} if that is left open
	 */
	public @Nullable Transport transportOf(String group) {
		if (group.equals(GroupSettings.DEFAULT_NAME)) {
			return Transport.NIO;
		}
		GroupProperties own = this.groups.get(group);
		return (own != null) ? own.transport() : null;
	}

	/**
	 * Where the user names no transport, a library on the group may pick a native one.
	 */
	public boolean isAlwaysNio(String group) {
		Transport transport = transportOf(group);
		return Stream.of(IntegrationKind.values()).noneMatch((kind) -> kind.acceptorGroup().equals(group))
				&& ((transport != null) ? transport == Transport.NIO : !this.integrationGroups.containsValue(group));
	}

	/**
	 * Applies the top-level settings and then the group's own.
	 * @param builder the group's builder
	 * @param threads a number of loops that takes the place of the top-level one, or 0
	 */
	public void applyTo(EventLoopGroupBuilder builder, int threads) {
		this.topLevel.applyTo(builder);
		boolean management = builder.name().equals(IntegrationKind.MANAGEMENT.toString());
		builder.shedding(this.properties.shedding().enabled() && !management)
			.sheddingTarget(this.properties.shedding().target());
		if (threads > 0 || management) {
			builder.threads(Math.max(threads, 1));
		}
		GroupProperties own = this.groups.get(builder.name());
		if (own != null) {
			own.applyTo(builder);
		}
	}

	/** Turns a builder's refusal into a fault of the property that it comes from. */
	public InvalidConfigurationPropertyValueException blame(String group, InvalidSettingException refusal) {
		return invalid(
				(namedGroups().contains(group) && !refusal.key().startsWith("shedding")) ? prefixOf(group) : PREFIX,
				refusal);
	}

	private static GroupProperties bindGroup(StrictBinder binder, String name, String prefix) {
		GroupProperties group = binder.bindOrCreate(prefix, GroupProperties.class);
		try {
			group.applyTo(new EventLoopGroupBuilder(name));
		}
		catch (InvalidSettingException ex) {
			throw invalid(prefix, ex);
		}
		Integer highWaterMark = group.pendingTasks().highWaterMark();
		Integer max = group.pendingTasks().max();
		if (highWaterMark != null && max != null && highWaterMark > max) {
			throw new InvalidConfigurationPropertyValueException(prefix + ".pending-tasks.high-water-mark",
					highWaterMark, "Allowed: a whole number from 1 to pending-tasks.max, which is " + max + ".");
		}
		if (name.equals(GroupSettings.DEFAULT_NAME) && group.transport() != null
				&& group.transport() != Transport.NIO) {
			throw new InvalidConfigurationPropertyValueException(prefix + ".transport", group.transport(),
					"Allowed: nio. The default group is a NioEventLoopGroup; for another transport, set "
							+ PropertyNames.GROUPS + ".<name>.transport on a named group.");
		}
		return group;
	}

	private String resolveGroup(IntegrationKind kind) {
		String chosen = this.properties.integrations().of(kind).group();
		if (chosen == null || chosen.isEmpty()) {
			return kind.toString();
		}
		Set<String> existing = new LinkedHashSet<>(Set.of(GroupSettings.DEFAULT_NAME));
		for (IntegrationKind other : IntegrationKind.values()) {
			existing.add(other.toString());
		}
		existing.addAll(namedGroups());
		return existing.stream()
			.filter((name) -> PropertyNames.flat(name).equals(PropertyNames.flat(chosen)))
			.findFirst()
			.orElseThrow(() -> new InvalidConfigurationPropertyValueException(kind.property("group"), chosen,
					"There is no such group. Allowed: " + String.join(", ", existing) + ", or one that you add under "
							+ PropertyNames.GROUPS + "."));
	}

	private static String prefixOf(String group) {
		return PropertyNames.GROUPS + "." + group;
	}

	static InvalidConfigurationPropertyValueException invalid(String prefix, InvalidSettingException refusal) {
		return new InvalidConfigurationPropertyValueException(prefix + "." + refusal.key(), refusal.value(),
				"Allowed: " + refusal.allowed() + ".");
	}

}
