package io.eventloops.autoconfigure;

import java.util.Objects;

import io.eventloops.autoconfigure.internal.GroupRegistry;
import io.eventloops.loop.ManagedEventLoopGroup;
import io.netty.util.concurrent.EventExecutorGroup;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.BeanFactoryAware;
import org.springframework.beans.factory.SmartFactoryBean;

/**
 * Exposes a group as a bean of Netty's types alone. A group is also a
 * {@code ScheduledExecutorService}, and whatever found it by such a type would run
 * blocking work on the loops.
 *
 * @param <G> the group's type
 */
final class GroupFactoryBean<G extends ManagedEventLoopGroup> implements SmartFactoryBean<G>, BeanFactoryAware {

	private final String group;

	private final Class<G> type;

	private @Nullable BeanFactory beans;

	GroupFactoryBean(String group, Class<G> type) {
		this.group = group;
		this.type = type;
	}

	@Override
	public void setBeanFactory(BeanFactory beans) {
		this.beans = beans;
	}

	/** Spring would match every supertype of what this returns. */
	@Override
	public Class<?> getObjectType() {
		return Object.class;
	}

	@Override
	public boolean supportsType(Class<?> wanted) {
		return EventExecutorGroup.class.isAssignableFrom(wanted) && wanted.isAssignableFrom(this.type);
	}

	@Override
	public G getObject() {
		return this.type.cast(Objects.requireNonNull(this.beans).getBean(GroupRegistry.class).group(this.group));
	}

	@Override
	@SuppressWarnings("unchecked")
	public <S> S getObject(Class<S> wanted) {
		// Spring checks the type, and reports a mismatch as for any other bean.
		return (S) getObject();
	}

}
