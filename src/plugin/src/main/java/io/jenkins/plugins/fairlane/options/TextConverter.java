package io.jenkins.plugins.fairlane.options;

import com.thoughtworks.xstream.converters.Converter;
import com.thoughtworks.xstream.io.HierarchicalStreamReader;
import com.thoughtworks.xstream.io.HierarchicalStreamWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Stores text values as XML elements named after their keys. Jenkins' XStream cannot store the engine's records. */
@Restricted(NoExternalUse.class)
public abstract class TextConverter implements Converter {
    private final Class<?> stored;

    protected TextConverter(Class<?> stored) {
        this.stored = stored;
    }

    @Override
    @SuppressWarnings("rawtypes") // XStream's own signature
    public boolean canConvert(Class type) {
        return type == stored;
    }

    /** A list of mappings, such as {@code pools}, has an element for each, such as {@code pool}. */
    protected static void write(Map<?, ?> values, HierarchicalStreamWriter writer) {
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

    protected static Map<String, Object> read(HierarchicalStreamReader reader) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (; reader.hasMoreChildren(); reader.moveUp()) {
            reader.moveDown();
            String name = reader.getNodeName();
            String text = reader.getValue().strip();
            List<Object> entries = new ArrayList<>();
            for (; reader.hasMoreChildren(); reader.moveUp()) {
                reader.moveDown();
                entries.add(read(reader));
            }
            values.put(name, entries.isEmpty() ? text : entries);
        }
        return values;
    }
}
