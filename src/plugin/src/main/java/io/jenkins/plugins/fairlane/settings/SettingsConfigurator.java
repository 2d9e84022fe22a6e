package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import io.jenkins.plugins.casc.Attribute;
import io.jenkins.plugins.casc.ConfigurationContext;
import io.jenkins.plugins.casc.ConfiguratorException;
import io.jenkins.plugins.casc.model.CNode;
import io.jenkins.plugins.casc.model.Mapping;
import io.jenkins.plugins.casc.model.Sequence;
import io.jenkins.plugins.fairlane.engine.input.Fields;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.options.WrongInput;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
    @SuppressWarnings("deprecation") // its successor is in another plugin
    public static final class MaxLoad extends TypedConfigurator<MaxLoadProperty> {
        @Override
        public Set<Attribute<MaxLoadProperty, ?>> describe() {
            return Set.of(
                    new Attribute<>(PolicyKeys.MAX_LOAD.name(), Integer.class),
                    new Attribute<>(Amounts.KEY.name(), String.class));
        }

        @Override
        protected MaxLoadProperty instance(Mapping config, ConfigurationContext context) {
            try {
                UnquotedFractions.refuse("nodeProperties", config, context);
                Object limit = plain(config.remove(PolicyKeys.MAX_LOAD.name()), context);
                Map<String, @Nullable Object> resources =
                        Collections.singletonMap(Amounts.KEY.name(), plain(config.remove(Amounts.KEY.name()), context));
                MaxLoadProperty property = new MaxLoadProperty(Objects.toString(limit, null));
                property.setResources(Fields.read(resources, Amounts::read).toString());
                return property;
            } catch (WrongInput | InvalidInputException fault) {
                throw new ConfiguratorException(fault.getMessage());
            }
        }
    }
}
