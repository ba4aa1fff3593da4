package io.eventloops.autoconfigure.internal;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

import io.eventloops.autoconfigure.internal.properties.EventLoopsProperties;
import io.eventloops.autoconfigure.internal.properties.IntegrationKind;
import io.eventloops.autoconfigure.internal.properties.UserSettings;
import io.eventloops.loop.EventLoopGroupBuilder;
import io.eventloops.loop.GroupSettings;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.eventloops.watchdog.HoldSettings;
import io.eventloops.watchdog.Watchdog;
import org.jspecify.annotations.Nullable;

/**
 * The groups of one application context, and their watchdog. The context closes them.
 */
public final class GroupRegistry {

	private final UserSettings settings;

	private final Map<IntegrationKind, Integration> present = new EnumMap<>(IntegrationKind.class);

	private final Map<IntegrationKind, String> skipped = new EnumMap<>(IntegrationKind.class);

	private final Map<String, ManagedEventLoopGroup> groups = new LinkedHashMap<>();

	private final Map<IntegrationKind, ManagedEventLoopGroup> acceptors = new EnumMap<>(IntegrationKind.class);

	private final Watchdog watchdog;

	private final GroupShutdown shutdown;

	/** No group has a thread or a descriptor yet, so a failure in here leaves none. */
	public GroupRegistry(UserSettings settings, boolean withDefault, List<Integration> integrations,
			Consumer<EventLoopGroupBuilder> customizers, List<String> applicationPackages) {
		this.settings = settings;
		integrations.forEach((integration) -> this.present.put(integration.kind(), integration));
		for (IntegrationKind kind : IntegrationKind.values()) {
			this.skipped.compute(kind, (key, none) -> skipReason(kind));
		}
		List<Integration> wired = this.present.values()
			.stream()
			.filter((integration) -> !this.skipped.containsKey(integration.kind()))
			.toList();
		GroupFactory factory = new GroupFactory(settings, customizers, wired);
		if (withDefault) {
			this.groups.computeIfAbsent(GroupSettings.DEFAULT_NAME, factory::group);
		}
		for (Integration integration : wired) {
			ManagedEventLoopGroup workers = this.groups.computeIfAbsent(settings.groupOf(integration.kind()),
					factory::group);
			if (integration.acceptorThreads() > 0) {
				this.acceptors.put(integration.kind(), this.groups.computeIfAbsent(integration.kind().acceptorGroup(),
						(name) -> factory.acceptor(integration, workers.settings().transport())));
			}
		}
		settings.namedGroups().forEach((name) -> this.groups.computeIfAbsent(name, factory::group));
		EventLoopsProperties.Holds holds = settings.properties().holds();
		this.watchdog = Watchdog.start(this.groups.values(), new HoldSettings(holds.enabled(), holds.threshold(),
				Stream.concat(holds.packages().stream(), applicationPackages.stream()).toList()));
		this.shutdown = new GroupShutdown(this.groups.values(), this.watchdog);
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

	/**
	 * Returns the group that accepts an integration's connections.
	 * @return the group, or {@code null} if the integration has none
	 */
	public @Nullable ManagedEventLoopGroup acceptorFor(IntegrationKind kind) {
		return this.acceptors.get(kind);
	}

	/** Keeps a group open and watched past {@link #close()}, until the result is run. */
	public Runnable keepOpen(ManagedEventLoopGroup group) {
		return this.shutdown.postpone(group);
	}

	/** Closes the groups and waits for them, and then stops the watchdog. */
	public void close() {
		this.shutdown.begin();
	}

}
