package io.jenkins.plugins.fairlane.form;

import com.thoughtworks.xstream.io.HierarchicalStreamReader;
import com.thoughtworks.xstream.io.HierarchicalStreamWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Text values as XML elements named after their keys. Jenkins' XStream cannot store the engine's records. */
@Restricted(NoExternalUse.class)
public final class TextElements {
    private TextElements() {}

    public static void write(Map<String, String> texts, HierarchicalStreamWriter writer) {
        texts.forEach((name, text) -> {
            writer.startNode(name);
            writer.setValue(text);
            writer.endNode();
        });
    }

    public static Map<String, String> read(HierarchicalStreamReader reader) {
        Map<String, String> texts = new LinkedHashMap<>();
        while (reader.hasMoreChildren()) {
            reader.moveDown();
            texts.put(reader.getNodeName(), reader.getValue());
            reader.moveUp();
        }
        return texts;
    }
}
