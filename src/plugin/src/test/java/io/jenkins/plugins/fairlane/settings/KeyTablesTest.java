package io.jenkins.plugins.fairlane.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.options.FairlaneJobProperty;
import io.jenkins.plugins.fairlane.options.WithFairlaneStep;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kohsuke.stapler.DataBoundSetter;

/** What a new key needs beside its entry in a table. {@link SettingsPageTest} looks for its field and its help. */
class KeyTablesTest {
    @ParameterizedTest
    @ValueSource(classes = {Options.class, PolicyKeys.class})
    void shouldHaveEveryKeyInATable(Class<?> vocabulary) throws Exception {
        List<String> listed = Stream.concat(Stream.of(PolicyKeys.TOP_LEVEL), PolicyKeys.TOP_LEVEL.lists().stream())
                .flatMap(table -> table.keys().stream())
                .map(Key::name)
                .toList();
        for (Field constant : vocabulary.getFields()) {
            if (constant.get(null) instanceof Key<?> key) {
                assertThat(listed).contains(key.name());
                assertThat(key.title()).matches("\\p{Upper}\\P{Upper}*");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {WithFairlaneStep.class, FairlaneJobProperty.class})
    void shouldHaveATypedSetterForEachOption(Class<?> place) throws Exception {
        Map<String, Class<?>> types = types(Options.TABLE);
        types.put(Options.PRIORITY.name(), Object.class);
        assertThat(setters(place)).isEqualTo(types);
        for (Key<?> key : Options.TABLE.keys()) {
            Method setter = place.getMethod("set" + capitalized(key.name()), types.get(key.name()));
            assertThat(setter.isAnnotationPresent(DataBoundSetter.class))
                    .as(key.name())
                    .isTrue();
            Object value = Stream.<Object>of(2, 2.0, true, "2", "wide")
                    .filter(types.get(key.name())::isInstance)
                    .filter(candidate -> key.ifAcceptable(candidate).isPresent())
                    .findFirst()
                    .orElseThrow();
            Object instance = place.getConstructor().newInstance();
            setter.invoke(instance, value);
            if (instance instanceof FairlaneJobProperty property) {
                assertThat(property.written().literals()).containsOnlyKeys(key.name());
                assertThat(place.getMethod("get" + capitalized(key.name())).invoke(property))
                        .as(key.name())
                        .isNotNull();
            } else {
                assertThat(((WithFairlaneStep) instance).written().literals()).containsOnlyKeys(key.name());
            }
        }
    }

    @Test
    void shouldHaveAPropertyToExportEachTopLevelKey() throws Exception {
        Map<String, Class<?>> types = types(PolicyKeys.TOP_LEVEL);
        assertThat(setters(PolicyProperties.class)).isEqualTo(types);
        for (String name : types.keySet()) {
            assertThat(PolicyProperties.class.getMethods())
                    .extracting(Method::getName)
                    .contains("get" + capitalized(name));
        }
    }

    private static Map<String, Class<?>> types(Table table) {
        Map<String, Class<?>> types = table.each(key -> switch (key.kind()) {
            case WHOLE_NUMBER -> Integer.class;
            case NUMBER -> Double.class;
            case FLAG -> Boolean.class;
            case PAIRS -> Object.class;
            default -> String.class;
        });
        table.lists().forEach(list -> types.put(list.plural(), List.class));
        return types;
    }

    private static Map<String, Class<?>> setters(Class<?> type) {
        Map<String, Class<?>> setters = new TreeMap<>();
        for (Method method : type.getDeclaredMethods()) {
            String name = method.getName();
            if (name.startsWith("set")) {
                setters.put(Character.toLowerCase(name.charAt(3)) + name.substring(4), method.getParameterTypes()[0]);
            }
        }
        return setters;
    }

    private static String capitalized(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }
}
