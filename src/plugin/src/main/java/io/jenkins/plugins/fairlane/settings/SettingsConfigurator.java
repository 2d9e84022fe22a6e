package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import io.jenkins.plugins.casc.ConfigurationContext;
import io.jenkins.plugins.casc.ConfiguratorException;
import io.jenkins.plugins.casc.model.CNode;
import io.jenkins.plugins.casc.model.Mapping;
import io.jenkins.plugins.casc.model.Sequence;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Takes {@code unclassified.fairlane} as a whole, where JCasC would set one key after another and check none. */
@Extension(optional = true)
@SuppressWarnings("deprecation") // its successor is in another plugin
@Restricted(NoExternalUse.class)
public final class SettingsConfigurator extends TypedConfigurator<FairlaneSettings> {
    @Override
    public FairlaneSettings check(CNode config, ConfigurationContext context) {
        read(config, context);
        return FairlaneSettings.get();
    }

    @Override
    public FairlaneSettings configure(CNode config, ConfigurationContext context) {
        FairlaneSettings settings = FairlaneSettings.get();
        settings.apply(read(config, context).texts());
        return settings;
    }

    private WrittenPolicy read(CNode config, ConfigurationContext context) {
        try {
            UnquotedFractions.refuse("unclassified", config, context);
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

    /** An agent's limits, with their types in the schema and the engine's own words for a wrong one. */
    @Extension(optional = true)
    public static final class MaxLoad extends TypedConfigurator<MaxLoadProperty> {
        @Override
        protected MaxLoadProperty instance(Mapping config, ConfigurationContext context) {
            try {
                UnquotedFractions.refuse("nodeProperties", config, context);
                Table table = PolicyKeys.AGENT;
                Map<String, Object> texts = table.texts(table.each(key -> plain(config.remove(key.name()), context)));
                MaxLoadProperty property = new MaxLoadProperty((String) texts.get(PolicyKeys.MAX_LOAD.name()));
                property.setResources((String) texts.get(Amounts.KEY.name()));
                property.setCpus((String) texts.get(Size.CPUS.name()));
                property.setMemoryMb((String) texts.get(Size.MEMORY_MB.name()));
                return property;
            } catch (InvalidInputException fault) {
                throw new ConfiguratorException(fault.in("Fairlane").getMessage());
            }
        }
    }
}
