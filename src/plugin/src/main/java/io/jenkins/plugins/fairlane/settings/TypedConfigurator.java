package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import io.jenkins.plugins.casc.Attribute;
import io.jenkins.plugins.casc.BaseConfigurator;
import io.jenkins.plugins.casc.ConfigurationContext;
import io.jenkins.plugins.casc.ConfiguratorException;
import io.jenkins.plugins.casc.impl.configurators.DataBoundConfigurator;
import io.jenkins.plugins.casc.model.Mapping;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.Set;
import java.util.stream.Collectors;
import org.jvnet.tiger_types.Types;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Describes a data-bound class for JCasC's schema and export, which by themselves cannot deal with a Double. */
@Restricted(NoExternalUse.class)
public abstract class TypedConfigurator<T> extends BaseConfigurator<T> {
    @Override
    public Class<T> getTarget() {
        return Types.erasure(Types.getTypeArgument(getClass().getGenericSuperclass(), 0));
    }

    @Override
    public Set<Attribute<T, ?>> describe() {
        Set<Attribute<T, ?>> declared = new DataBoundConfigurator<T>(getTarget()).describe();
        return declared.stream()
                .map(attribute -> attribute.getType() == Double.class ? asWholeNumber(attribute) : attribute)
                .collect(Collectors.toSet());
    }

    @Override
    protected T instance(Mapping mapping, ConfigurationContext context) {
        throw new ConfiguratorException(this, "it is read only as part of the whole policy");
    }

    /** The schema would call a Double an object, and the export would quote it. Nearly all are whole numbers. */
    private Attribute<T, ?> asWholeNumber(Attribute<T, ?> decimal) {
        return new Attribute<T, Object>(decimal.getName(), Long.class)
                .getter(owner -> decimal.getValue(owner) instanceof Number number
                        ? Keys.wholeIfPossible(number.doubleValue())
                        : null);
    }

    @Extension(optional = true)
    @SuppressWarnings("deprecation") // its successor is in another plugin
    public static final class Pools extends TypedConfigurator<PoolEntry> {}

    @Extension(optional = true)
    @SuppressWarnings("deprecation") // its successor is in another plugin
    public static final class Teams extends TypedConfigurator<TeamEntry> {}

    @Extension(optional = true)
    @SuppressWarnings("deprecation") // its successor is in another plugin
    public static final class Rules extends TypedConfigurator<RuleEntry> {}

    @Extension(optional = true)
    @SuppressWarnings("deprecation") // its successor is in another plugin
    public static final class Resources extends TypedConfigurator<ResourceEntry> {}

    @Extension(optional = true)
    @SuppressWarnings("deprecation") // its successor is in another plugin
    public static final class Bookings extends TypedConfigurator<BookingEntry> {}
}
