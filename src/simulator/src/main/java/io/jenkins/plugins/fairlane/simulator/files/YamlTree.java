package io.jenkins.plugins.fairlane.simulator.files;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** YAML as maps, lists and text. As in JCasC, scalars stay as typed, so an agent may be called 010 or no. */
final class YamlTree {
    private static final String MERGE_KEY = "<<";
    private static final int MOST_VALUES = 4_000_000;

    private int values;

    private YamlTree() {}

    static @Nullable Object read(TextFile file) throws IOException {
        file.allow(Limits.YAML_CHARACTERS, "YAML (a file named *.json may be larger)");
        // A tree takes many times the memory of its text, so a file that is too long is refused before one is made.
        StringWriter text = new StringWriter();
        file.transferTo(text);
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        options.setNestingDepthLimit(Limits.NESTING);
        try {
            Node root = new Yaml(options).compose(new StringReader(text.toString()));
            return root == null ? null : new YamlTree().value(root, 0);
        } catch (MarkedYAMLException fault) {
            String context = fault.getContext() == null ? "" : fault.getContext() + ", ";
            throw fault(fault.getProblemMark(), "not valid YAML: " + context + fault.getProblem());
        } catch (YAMLException fault) {
            throw new InvalidInputException("not valid YAML: " + fault.getMessage());
        }
    }

    /** Aliases can make a short text endless or huge, so depth and size are counted again as they unfold. */
    private @Nullable Object value(Node node, int depth) {
        if (depth > Limits.NESTING) {
            throw Limits.exceeded(Limits.NESTING, "levels of nesting");
        }
        if (++values > MOST_VALUES) {
            throw Limits.exceeded(MOST_VALUES, "values in YAML");
        }
        if (node instanceof MappingNode mapping) {
            return mapping(mapping, depth);
        }
        if (node instanceof SequenceNode sequence) {
            List<@Nullable Object> items = new ArrayList<>();
            sequence.getValue().forEach(item -> items.add(value(item, depth + 1)));
            return items;
        }
        return node instanceof ScalarNode scalar && !Tag.NULL.equals(node.getTag()) ? scalar.getValue() : null;
    }

    private Map<String, @Nullable Object> mapping(MappingNode mapping, int depth) {
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw fault(entry.getKeyNode().getStartMark(), "a key must be plain text");
            }
            if (entries.containsKey(key.getValue())) {
                throw fault(key.getStartMark(), "the key " + Key.quote(key.getValue()) + " is given twice");
            }
            entries.put(key.getValue(), value(entry.getValueNode(), depth + 1));
        }
        merge(entries.remove(MERGE_KEY), entries, mapping);
        return entries;
    }

    /** SnakeYAML can merge too, but never returns from a mapping that merges itself. */
    private static void merge(@Nullable Object sources, Map<String, @Nullable Object> into, Node place) {
        if (sources instanceof Map<?, ?> source) {
            source.forEach((key, value) -> {
                if (!into.containsKey(key.toString())) {
                    into.put(key.toString(), value);
                }
            });
        } else if (sources instanceof List<?> several) {
            several.forEach(source -> merge(source, into, place));
        } else if (sources != null) {
            throw fault(place.getStartMark(), MERGE_KEY + " must be followed by an alias such as *defaults");
        }
    }

    private static InvalidInputException fault(@Nullable Mark place, String cause) {
        InvalidInputException fault = new InvalidInputException(cause);
        return place == null
                ? fault
                : fault.in("line " + (place.getLine() + 1) + ", column " + (place.getColumn() + 1));
    }
}
