package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.model.Describable;
import hudson.model.Descriptor;
import io.jenkins.plugins.casc.Attribute;
import io.jenkins.plugins.casc.BaseConfigurator;
import io.jenkins.plugins.casc.ConfigurationContext;
import io.jenkins.plugins.casc.ConfiguratorException;
import io.jenkins.plugins.casc.model.Mapping;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.options.TableForm;
import java.util.HashSet;
import java.util.Set;
import jenkins.model.Jenkins;
import org.jvnet.tiger_types.Types;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Describes the keys of a table for JCasC's schema, reference and export. */
@SuppressWarnings("deprecation") // the successor of an optional extension is in another plugin
@Restricted(NoExternalUse.class)
public abstract class TypedConfigurator<T extends Describable<?>> extends BaseConfigurator<T> {
    @Override
    public Class<T> getTarget() {
        return Types.erasure(Types.getTypeArgument(getClass().getGenericSuperclass(), 0));
    }

    @Override
    public Set<Attribute<T, ?>> describe() {
        Descriptor<?> descriptor = Jenkins.get().getDescriptorOrDie(getTarget());
        Table table = ((TableForm) descriptor).table();
        Set<Attribute<T, ?>> attributes = new HashSet<>();
        table.keys().forEach(key -> attributes.add(attribute(key)));
        for (Table list : table.lists()) {
            Class<?> entry =
                    descriptor.getPropertyTypeOrDie(descriptor, list.plural()).getItemType();
            attributes.add(new Attribute<T, Object>(list.plural(), entry).multiple(true));
        }
        return attributes;
    }

    @Override
    protected T instance(Mapping mapping, ConfigurationContext context) {
        throw new ConfiguratorException(this, "it is read only as part of the whole policy");
    }

    private Attribute<T, ?> attribute(Key<?> key) {
        Class<?> type =
                switch (key.kind()) {
                    case WHOLE_NUMBER -> Integer.class;
                    // The schema would call a Double an object, and the export would quote it. Nearly all are whole
                    // numbers.
                    case NUMBER -> Long.class;
                    case FLAG -> Boolean.class;
                    default -> String.class;
                };
        Attribute<T, Object> attribute = new Attribute<>(key.name(), type);
        return PolicyEntry.class.isAssignableFrom(getTarget())
                ? attribute.getter(entry -> {
                    Object text = ((PolicyEntry) entry).texts().get(key.name());
                    return type == String.class ? text : key.literal(text);
                })
                : attribute;
    }

    @Extension(optional = true)
    public static final class Pools extends TypedConfigurator<PolicyEntry.PoolEntry> {}

    @Extension(optional = true)
    public static final class Teams extends TypedConfigurator<PolicyEntry.TeamEntry> {}

    @Extension(optional = true)
    public static final class Rules extends TypedConfigurator<PolicyEntry.RuleEntry> {}

    @Extension(optional = true)
    public static final class Resources extends TypedConfigurator<PolicyEntry.ResourceEntry> {}

    @Extension(optional = true)
    public static final class Bookings extends TypedConfigurator<PolicyEntry.BookingEntry> {}
}
