package io.jenkins.plugins.fairlane.settings;

import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.ConfigurationContext;
import io.jenkins.plugins.casc.model.CNode;
import io.jenkins.plugins.casc.model.Mapping;
import io.jenkins.plugins.casc.model.Sequence;
import io.jenkins.plugins.casc.model.Source;
import io.jenkins.plugins.casc.yaml.YamlSource;
import io.jenkins.plugins.casc.yaml.YamlUtils;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * JCasC's parser drops an unquoted fraction together with its key, so no configurator can tell it from a key that was
 * left out. This reads JCasC's files and URLs once more to find them. YAML that was sent as a stream is gone by then.
 */
final class UnquotedFractions {
    private static final Logger LOGGER = Logger.getLogger(UnquotedFractions.class.getName());

    /** A load has one context, and asks about each of its agents. */
    private static final Map<ConfigurationContext, UnquotedFractions> BY_LOAD =
            Collections.synchronizedMap(new WeakHashMap<>());

    private final List<String> configured = ConfigurationAsCode.get().getSources().stream()
            .flatMap(UnquotedFractions::filesAt)
            .toList();
    private final Map<String, List<Finding>> bySource = new HashMap<>();

    private UnquotedFractions() {}

    /**
     * @param parent the key under which this kind of {@code fairlane} section stands
     * @param section what JCasC has left of one
     * @throws InvalidInputException if such a section has an unquoted fraction
     */
    static void refuse(String parent, @Nullable CNode section, ConfigurationContext context) {
        UnquotedFractions load = BY_LOAD.computeIfAbsent(context, absent -> new UnquotedFractions());
        Set<String> named = sourcesOf(section).collect(Collectors.toSet());
        Set<String> sources = new TreeSet<>(load.configured);
        sources.addAll(named);
        for (String source : sources) {
            for (Finding found : load.bySource.computeIfAbsent(source, absent -> read(source, context))) {
                // While a new source is checked, the configured ones are still the old ones. Only values name theirs.
                if (parent.equalsIgnoreCase(found.parent()) && (named.contains(source) || found.leavesNoValue())) {
                    throw new InvalidInputException(found.message(source));
                }
            }
        }
    }

    private static Stream<String> sourcesOf(@Nullable CNode node) {
        if (node instanceof Mapping mapping) {
            return mapping.values().stream().flatMap(UnquotedFractions::sourcesOf);
        }
        if (node instanceof Sequence items) {
            return items.stream().flatMap(UnquotedFractions::sourcesOf);
        }
        Source source = node == null ? null : node.getSource();
        return source == null ? Stream.empty() : Stream.ofNullable(source.file);
    }

    /** As JCasC lists a folder, which it keeps to itself. */
    private static Stream<String> filesAt(String source) {
        if (ConfigurationAsCode.isSupportedURI(source)) {
            return Stream.of(source);
        }
        try (Stream<Path> all = Files.walk(Path.of(source), FileVisitOption.FOLLOW_LINKS)) {
            Path root = Path.of(source);
            PathMatcher yaml = root.getFileSystem().getPathMatcher(ConfigurationAsCode.YAML_FILES_PATTERN);
            return all
                    .filter(file -> file.equals(root) || yaml.matches(file) && !isHidden(root.relativize(file)))
                    .map(Path::toString)
                    .toList()
                    .stream();
        } catch (IOException | UncheckedIOException | InvalidPathException gone) {
            return Stream.empty();
        }
    }

    private static boolean isHidden(Path path) {
        return StreamSupport.stream(path.spliterator(), false)
                .anyMatch(name -> name.toString().startsWith("."));
    }

    private static List<Finding> read(String source, ConfigurationContext context) {
        try {
            boolean url = ConfigurationAsCode.isSupportedURI(source);
            if (!url && !Files.isRegularFile(Path.of(source))) {
                return List.of();
            }
            YamlSource<?> yaml = url ? YamlSource.of(source) : YamlSource.of(Path.of(source));
            try (Reader reader = YamlUtils.reader(yaml)) {
                return Stream.ofNullable(YamlUtils.read(yaml, reader, context))
                        .flatMap(document -> new Place(null, "", "", document).withAllBelow())
                        .filter(place ->
                                "fairlane".equalsIgnoreCase(place.key()) && place.node() instanceof MappingNode)
                        .flatMap(UnquotedFractions::findings)
                        .toList();
            }
        } catch (IOException | YAMLException | InvalidPathException failure) {
            LOGGER.log(Level.WARNING, "Fairlane could not check a JCasC source for unquoted fractions", failure);
            return List.of();
        }
    }

    private static Stream<Finding> findings(Place section) {
        List<Place> values = section.withAllBelow()
                .filter(place -> place.node() instanceof ScalarNode && !place.is(Tag.NULL))
                .toList();
        boolean leavesNoValue = values.stream().allMatch(place -> place.is(Tag.FLOAT));
        return values.stream()
                .filter(place -> place.is(Tag.FLOAT))
                .map(place -> new Finding(section.parent(), place.key(), (ScalarNode) place.node(), leavesNoValue));
    }

    /** A node with what holds it, and the two nearest keys above it. */
    private record Place(@Nullable Place outer, String parent, String key, Node node) {
        Stream<Place> withAllBelow() {
            Stream<Place> parts = Stream.empty();
            if (node instanceof SequenceNode items) {
                parts = items.getValue().stream().map(item -> new Place(this, parent, key, item));
            } else if (node instanceof MappingNode mapping) {
                parts = mapping.getValue().stream()
                        .filter(pair -> pair.getKeyNode() instanceof ScalarNode)
                        .map(this::valueOf);
            }
            // An alias may hold itself.
            return Stream.concat(
                    Stream.of(this), parts.filter(part -> !isWithin(part.node)).flatMap(Place::withAllBelow));
        }

        boolean is(Tag tag) {
            return tag.equals(node.getTag());
        }

        private Place valueOf(NodeTuple pair) {
            ScalarNode name = (ScalarNode) pair.getKeyNode();
            return Tag.MERGE.equals(name.getTag())
                    ? new Place(this, parent, key, pair.getValueNode())
                    : new Place(this, key, name.getValue(), pair.getValueNode());
        }

        private boolean isWithin(Node other) {
            return node == other || outer != null && outer.isWithin(other);
        }
    }

    /** @param leavesNoValue whether nothing else of its section reaches Fairlane */
    private record Finding(String parent, String key, ScalarNode value, boolean leavesNoValue) {
        String message(String source) {
            return "JCasC drops a fraction that is not in quotes. Write " + key + ": \"" + value.getValue()
                    + "\" in line " + (value.getStartMark().getLine() + 1) + " of " + source;
        }
    }
}
