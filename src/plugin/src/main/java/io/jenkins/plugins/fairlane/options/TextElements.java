package io.jenkins.plugins.fairlane.options;

import com.thoughtworks.xstream.io.HierarchicalStreamReader;
import com.thoughtworks.xstream.io.HierarchicalStreamWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Text values as XML elements named after their keys. Jenkins' XStream cannot store the engine's records. */
@Restricted(NoExternalUse.class)
public final class TextElements {
    private TextElements() {}

    /** A list of mappings, such as {@code pools}, has an element for each, such as {@code pool}. */
    public static void write(Map<?, ?> values, HierarchicalStreamWriter writer) {
        values.forEach((name, value) -> {
            writer.startNode(name.toString());
            if (value instanceof List<?> entries) {
                entries.forEach(entry -> write(Map.of(name.toString().replaceFirst("s$", ""), entry), writer));
            } else if (value instanceof Map<?, ?> entry) {
                write(entry, writer);
            } else {
                writer.setValue(value.toString());
            }
            writer.endNode();
        });
    }

    /** Each child element by its name. */
    public static <T> Map<String, T> read(HierarchicalStreamReader reader, Supplier<T> value) {
        Map<String, T> values = new LinkedHashMap<>();
        while (reader.hasMoreChildren()) {
            reader.moveDown();
            values.put(reader.getNodeName(), value.get());
            reader.moveUp();
        }
        return values;
    }
}
