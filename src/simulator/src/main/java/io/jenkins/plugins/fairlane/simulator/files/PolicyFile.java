package io.jenkins.plugins.fairlane.simulator.files;

import io.jenkins.plugins.fairlane.engine.input.Fields;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A policy from a JCasC file, or from a file that holds only what goes under {@code unclassified.fairlane}. */
public final class PolicyFile {
    private static final Set<String> JCASC_ROOTS =
            Set.of("unclassified", "jenkins", "credentials", "security", "tool", "appearance", "jobs");
    private static final Pattern VARIABLE = Pattern.compile("(\\^)?\\$\\{([^}:]{1,200})(?::-([^}]{0,1000}))?}");

    private PolicyFile() {}

    /** @param environment gives the values of JCasC's {@code ${NAME}} variables */
    public static Policy read(Path path, Map<String, String> environment) {
        return TextFile.parse(path, file -> PolicyReader.read(resolve(section(YamlTree.read(file)), environment)));
    }

    private static @Nullable Object section(@Nullable Object document) {
        if (document == null) {
            throw new InvalidInputException("the file is empty");
        }
        if (!(document instanceof Map<?, ?> roots)
                || roots.keySet().stream().noneMatch(root -> JCASC_ROOTS.contains(Fields.fold(root.toString())))) {
            return document;
        }
        return child(roots, "unclassified")
                .flatMap(unclassified -> child(unclassified.getValue(), "fairlane"))
                .orElseThrow(() -> new InvalidInputException("this JCasC file has no section unclassified.fairlane"))
                .getValue();
    }

    private static Optional<? extends Map.Entry<?, ?>> child(@Nullable Object node, String name) {
        return node instanceof Map<?, ?> mapping
                ? mapping.entrySet().stream()
                        .filter(entry -> name.equals(Fields.fold(entry.getKey().toString())))
                        .findFirst()
                : Optional.empty();
    }

    private static @Nullable Object resolve(@Nullable Object node, Map<String, String> environment) {
        if (node instanceof Map<?, ?> mapping) {
            Map<Object, @Nullable Object> resolved = new LinkedHashMap<>();
            mapping.forEach((key, value) -> resolved.put(key, resolve(value, environment)));
            return resolved;
        }
        if (node instanceof List<?> items) {
            return items.stream().map(item -> resolve(item, environment)).toList();
        }
        if (!(node instanceof String text)) {
            return node;
        }
        return VARIABLE.matcher(text).replaceAll(variable -> {
            String value = variable.group(1) == null
                    ? environment.getOrDefault(variable.group(2), variable.group(3))
                    : variable.group().substring(1);
            if (value == null) {
                throw new InvalidInputException(
                        "the environment variable " + Key.quote(variable.group(2)) + " is not set");
            }
            return Matcher.quoteReplacement(value);
        });
    }
}
