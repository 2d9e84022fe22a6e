package io.jenkins.plugins.fairlane.options;

import com.thoughtworks.xstream.converters.Converter;
import com.thoughtworks.xstream.converters.MarshallingContext;
import com.thoughtworks.xstream.converters.UnmarshallingContext;
import com.thoughtworks.xstream.io.HierarchicalStreamReader;
import com.thoughtworks.xstream.io.HierarchicalStreamWriter;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import java.io.Serial;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.Logger;
import net.sf.json.JSONObject;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Options as their author wrote them, in a form that both XStream and Java serialization can store. */
@Restricted(NoExternalUse.class)
public final class WrittenOptions implements Serializable {
    static final WrittenOptions NONE = new WrittenOptions(Map.of());

    private static final Logger LOGGER = Logger.getLogger(WrittenOptions.class.getName());

    @Serial
    private static final long serialVersionUID = 1L;

    private final TreeMap<String, String> texts;
    private final transient Options options;

    private WrittenOptions(Map<String, String> texts) {
        this.texts = new TreeMap<>(texts);
        this.options = texts.entrySet().stream().map(WrittenOptions::usable).reduce(Options.NONE, Options::orElse);
    }

    /** @throws InvalidInputException if the engine refuses the values */
    static WrittenOptions parse(Map<?, ?> values) {
        Map<String, String> texts = new TreeMap<>();
        Options.literals(values).forEach((name, literal) -> texts.put(name, Keys.spell(literal)));
        return new WrittenOptions(texts);
    }

    /**
     * The same for options that are about to take effect. A script that is compiled again after a restart is not held to the
     * resources of that day.
     */
    static WrittenOptions parseForUse(Map<?, ?> values) {
        WrittenOptions written = parse(values);
        ResourceNames.get().requireKnown(written.options.resources());
        return written;
    }

    static WrittenOptions submitted(JSONObject form) {
        return WrongInput.in("Fairlane", () -> parseForUse(FormInput.filledIn(WithFairlaneStep.class, form)));
    }

    public Options options() {
        return options;
    }

    WrittenOptions orElse(WrittenOptions outer) {
        Map<String, String> merged = new TreeMap<>(outer.texts);
        merged.putAll(texts);
        Amounts resources = options.resources().orElse(outer.options.resources());
        if (!resources.isEmpty()) {
            merged.put(Options.RESOURCES.name(), resources.toString());
        }
        return new WrittenOptions(merged);
    }

    WrittenOptions with(Key<?> key, @Nullable Object value) {
        Map<String, Object> values = new TreeMap<>(texts);
        values.put(key.name(), value);
        return parse(values);
    }

    /** The value as a Jenkinsfile would give it, or as it was stored if this version cannot use it. */
    @Nullable
    Object literal(Key<?> key) {
        String text = texts.get(key.name());
        return options.toMap().containsKey(key.name()) ? key.literal(text) : text;
    }

    /** A stored option that this version cannot use is kept, but must not stop its job from loading. */
    private static Options usable(Map.Entry<String, String> option) {
        try {
            return Options.parse(Map.ofEntries(option));
        } catch (InvalidInputException fault) {
            LOGGER.warning(() -> "Ignoring a stored Fairlane option: " + fault.getMessage());
            return Options.NONE;
        }
    }

    @Serial
    private Object readResolve() {
        return new WrittenOptions(texts);
    }

    /** Jenkins' XStream finds this by its name. */
    public static final class ConverterImpl implements Converter {
        @Override
        @SuppressWarnings("rawtypes") // XStream's own signature
        public boolean canConvert(Class type) {
            return type == WrittenOptions.class;
        }

        @Override
        public void marshal(Object source, HierarchicalStreamWriter writer, MarshallingContext context) {
            TextElements.write(((WrittenOptions) source).texts, writer);
        }

        @Override
        public Object unmarshal(HierarchicalStreamReader reader, UnmarshallingContext context) {
            return new WrittenOptions(TextElements.read(reader, reader::getValue));
        }
    }
}
