package io.eventloops.autoconfigure.internal;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

import io.eventloops.autoconfigure.internal.properties.EventLoopsProperties;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.autoconfigure.internal.properties.UserSettings;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.GroupSettings;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.loop.ManagedNioEventLoopGroup;
import io.eventloops.loop.Transport;
import io.eventloops.loop.internal.InvalidSettingException;
import io.eventloops.watchdog.Watchdog;
import org.jspecify.annotations.Nullable;

/**
 * The groups of one application context, and their watchdog. The context closes them.
 */
public final class EventLoopGroups {

	private final UserSettings settings;

	private final Map<IntegrationKind, Integration> present = new EnumMap<>(IntegrationKind.class);

	private final Map<IntegrationKind, String> skipped = new EnumMap<>(IntegrationKind.class);

	private final Map<String, ManagedEventLoopGroup> groups = new LinkedHashMap<>();

	private final Watchdog watchdog;

	/**
	 * Builds the groups. None has a thread or a descriptor yet, so a failure leaves none.
	 */
	public EventLoopGroups(UserSettings settings, boolean withDefault, List<Integration> integrations,
			Consumer<EventLoopGroupBuilder> customizers) {
		this.settings = settings;
		integrations.forEach((integration) -> this.present.put(integration.kind(), integration));
		Set<String> names = new LinkedHashSet<>(withDefault ? List.of(GroupSettings.DEFAULT_NAME) : List.of());
		names.addAll(settings.namedGroups());
		for (IntegrationKind kind : IntegrationKind.values()) {
			String reason = skipReason(kind);
			if (reason != null) {
				this.skipped.put(kind, reason);
			}
			else {
				names.add(settings.groupOf(kind));
			}
		}
		names.forEach((name) -> this.groups.put(name, build(name, customizers)));
		this.watchdog = Watchdog.start(this.groups.values());
	}

	private ManagedEventLoopGroup build(String name, Consumer<EventLoopGroupBuilder> customizers) {
		EventLoopGroupBuilder builder = new EventLoopGroupBuilder(name);
		Transport transport = this.settings.transportOf(name);
		for (Integration integration : this.present.values()) {
			if (!this.skipped.containsKey(integration.kind())
					&& this.settings.groupOf(integration.kind()).equals(name)) {
				// Like the library's own threads, or a command-line application would
				// never exit.
				integration.prepare(builder.daemon(!name.equals(GroupSettings.DEFAULT_NAME)));
				transport = (transport != null) ? transport : integration.preferredTransport();
			}
		}
		this.settings.applyTo(builder);
		customizers.accept(builder);
		try {
			return builder.build(Objects.requireNonNullElse(transport, Transport.NIO));
		}
		catch (InvalidSettingException ex) {
			throw this.settings.blame(name, ex);
		}
	}

	public Collection<ManagedEventLoopGroup> all() {
		return Collections.unmodifiableCollection(this.groups.values());
	}

	public ManagedEventLoopGroup group(String name) {
		ManagedEventLoopGroup group = this.groups.get(name);
		if (group == null) {
			throw new IllegalArgumentException("There is no group '" + name + "', only " + this.groups.keySet());
		}
		return group;
	}

	public ManagedNioEventLoopGroup nioGroup(String name) {
		if (group(name) instanceof ManagedNioEventLoopGroup group) {
			return group;
		}
		throw new IllegalArgumentException("The group '" + name + "' does not use the nio transport");
	}

	/**
	 * Returns the group that an integration was given.
	 * @param kind the integration
	 * @return the group, or {@code null} if the integration is skipped
	 */
	public @Nullable ManagedEventLoopGroup groupFor(IntegrationKind kind) {
		return this.skipped.containsKey(kind) ? null : group(this.settings.groupOf(kind));
	}

	/**
	 * Tells why a library does not run on these groups.
	 * @param kind the integration
	 * @return the reason, or {@code null} if it does
	 */
	public @Nullable String skipReason(IntegrationKind kind) {
		if (this.skipped.containsKey(kind)) {
			return this.skipped.get(kind);
		}
		if (properties().observeOnly()) {
			return "eventloops.observe-only is true";
		}
		if (!this.settings.isEnabled(kind)) {
			return kind.property("enabled") + " is false";
		}
		Integration integration = this.present.get(kind);
		return (integration != null) ? integration.skipReason() : kind.library() + " is not on the class path";
	}

	public Watchdog watchdog() {
		return this.watchdog;
	}

	/** Returns the settings that belong to no group. */
	public EventLoopsProperties properties() {
		return this.settings.properties();
	}

	/** Stops the watchdog and closes every group. */
	public void close() {
		this.watchdog.close();
		// All at once, so that quiet periods and timeouts do not add up.
		this.groups.values().forEach(ManagedEventLoopGroup::shutdownGracefully);
		this.groups.values().forEach(ManagedEventLoopGroup::close);
	}

}
