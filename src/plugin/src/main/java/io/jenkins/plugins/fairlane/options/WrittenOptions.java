package io.jenkins.plugins.fairlane.options;

import com.thoughtworks.xstream.converters.MarshallingContext;
import com.thoughtworks.xstream.converters.UnmarshallingContext;
import com.thoughtworks.xstream.io.HierarchicalStreamReader;
import com.thoughtworks.xstream.io.HierarchicalStreamWriter;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.pipeline.Program;
import java.io.Serial;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.logging.Logger;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.workflow.cps.Snippetizer;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerRequest2;

/** Options as their author wrote them, in a form that both XStream and Java serialization can store. */
@Restricted(NoExternalUse.class)
public final class WrittenOptions implements Serializable {
    static final WrittenOptions NONE = new WrittenOptions(Map.of());

    private static final Logger LOGGER = Logger.getLogger(WrittenOptions.class.getName());

    @Serial
    private static final long serialVersionUID = 1L;

    private final TreeMap<String, String> texts = new TreeMap<>();
    private final transient Options options;

    private WrittenOptions(Map<String, ?> given) {
        given.forEach((name, text) -> texts.put(name, text.toString()));
        // A stored option that this version cannot use is kept, but must not stop its job from loading.
        this.options = Options.parseStored(
                texts, fault -> LOGGER.warning(() -> "Ignoring a stored Fairlane option: " + fault.getMessage()));
    }

    /** @throws InvalidInputException if the engine refuses the values */
    static WrittenOptions parse(Map<?, ?> values) {
        Options.parse(values);
        return new WrittenOptions(Options.TABLE.texts(values));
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

    /** The arguments of a script's call. Its build is told of each that has no value, and so stays unset. */
    static WrittenOptions called(String construct, Map<?, ?> arguments) {
        WrittenOptions written = parseForUse(arguments);
        tellOfBlanks(construct, arguments);
        return written;
    }

    /** What a form holds, for the user of the current request. */
    static WrittenOptions typed(Map<?, ?> values) {
        WrittenOptions written = parse(values);
        ResourceNames.get().requireKnownInForm(written.options.resources());
        return written;
    }

    static WrittenOptions submitted(@Nullable StaplerRequest2 request, JSONObject form) {
        try {
            return WrongInput.in("Fairlane", () -> typed(TableForm.filledIn(Options.TABLE, form)));
        } catch (WrongInput wrong) {
            if (request != null && request.findAncestorObject(Snippetizer.class) != null) {
                throw new WrongSnippetError(wrong);
            }
            throw wrong;
        }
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

    /** Each option that is set, as its {@link Key#literal}, or as it was stored if this version cannot use it. */
    public Map<String, Object> literals() {
        return Options.TABLE.each(
                key -> options.values().find(key) == null ? texts.get(key.name()) : key.literal(texts.get(key.name())));
    }

    /** The same for a snippet, which gives resources as a map. */
    Map<String, Object> arguments() {
        Map<String, Object> arguments = new TreeMap<>(literals());
        if (!options.resources().isEmpty()) {
            arguments.put(
                    Options.RESOURCES.name(),
                    new LinkedHashMap<>(options.resources().byName()));
        }
        return arguments;
    }

    private static void tellOfBlanks(String construct, Map<?, ?> arguments) {
        arguments.forEach((name, value) -> {
            if (value instanceof Map<?, ?> amounts) {
                tellOfBlanks(construct + ": " + name, amounts);
            } else if (Objects.toString(value, "").isBlank()) {
                Hook.SUBMISSION.run(() -> Program.println(
                        "Fairlane: " + construct + ": " + name + " has no value, so this call does not set it."));
            }
        });
    }

    @Serial
    private Object readResolve() {
        return new WrittenOptions(texts);
    }

    /** Jenkins' XStream finds this by its name. */
    public static final class ConverterImpl extends TextConverter {
        public ConverterImpl() {
            super(WrittenOptions.class);
        }

        @Override
        public void marshal(Object source, HierarchicalStreamWriter writer, MarshallingContext context) {
            write(((WrittenOptions) source).texts, writer);
        }

        @Override
        public Object unmarshal(HierarchicalStreamReader reader, UnmarshallingContext context) {
            return new WrittenOptions(read(reader));
        }
    }
}
