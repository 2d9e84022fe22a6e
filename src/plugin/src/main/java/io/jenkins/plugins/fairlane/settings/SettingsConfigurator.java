package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import io.jenkins.plugins.casc.Attribute;
import io.jenkins.plugins.casc.BaseConfigurator;
import io.jenkins.plugins.casc.ConfigurationContext;
import io.jenkins.plugins.casc.Configurator;
import io.jenkins.plugins.casc.ConfiguratorException;
import io.jenkins.plugins.casc.model.CNode;
import io.jenkins.plugins.casc.model.Mapping;
import io.jenkins.plugins.casc.model.Sequence;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.form.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Takes {@code unclassified.fairlane} as a whole, where JCasC would set one key after another and check none. */
@Extension(optional = true)
@SuppressWarnings("deprecation") // its successor is in another plugin
@Restricted(NoExternalUse.class)
public final class SettingsConfigurator extends BaseConfigurator<FairlaneSettings> {
    @Override
    public Class<FairlaneSettings> getTarget() {
        return FairlaneSettings.class;
    }

    @Override
    protected FairlaneSettings instance(Mapping mapping, ConfigurationContext context) {
        return FairlaneSettings.get();
    }

    @Override
    public FairlaneSettings check(CNode config, ConfigurationContext context) {
        read(config, context);
        return FairlaneSettings.get();
    }

    @Override
    public FairlaneSettings configure(CNode config, ConfigurationContext context) {
        FairlaneSettings settings = FairlaneSettings.get();
        settings.apply(read(config, context).toMap());
        return settings;
    }

    private WrittenPolicy read(CNode config, ConfigurationContext context) {
        try {
            return WrittenPolicy.parse(plain(config, context));
        } catch (InvalidInputException fault) {
            throw new ConfiguratorException(this, fault.getMessage());
        }
    }

    /** Maps, lists and text, with variables resolved. */
    private static @Nullable Object plain(@Nullable CNode node, ConfigurationContext context) {
        if (node instanceof Mapping mapping) {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            mapping.forEach((key, value) -> values.put(key, plain(value, context)));
            return values;
        }
        if (node instanceof Sequence items) {
            return items.stream().map(item -> plain(item, context)).toList();
        }
        String text = node == null ? "" : context.getSecretSourceResolver().resolve(node.toString());
        return text.isEmpty() ? null : text;
    }

    /** Exports a pool, a team or a rule. */
    @Extension(optional = true)
    public static final class EntryConfigurator implements Configurator<ExportedKeys.Entry> {
        @Override
        public Class<ExportedKeys.Entry> getTarget() {
            return ExportedKeys.Entry.class;
        }

        @Override
        public Set<Attribute<ExportedKeys.Entry, ?>> describe() {
            return PolicyForm.LISTINGS.stream()
                    .flatMap(listing -> listing.form().fields().stream())
                    .map(Field::name)
                    .distinct()
                    .map(name -> new Attribute<ExportedKeys.Entry, String>(name, String.class)
                            .getter(entry -> entry.texts().get(name)))
                    .collect(Collectors.toSet());
        }

        @Override
        public ExportedKeys.Entry configure(CNode config, ConfigurationContext context) {
            return check(config, context);
        }

        @Override
        public ExportedKeys.Entry check(CNode config, ConfigurationContext context) {
            throw new ConfiguratorException(this, "an entry is read only as part of the whole policy");
        }
    }
}
