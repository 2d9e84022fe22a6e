package io.jenkins.plugins.fairlane.testing;

import hudson.ExtensionList;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Everything that Fairlane's extensions refer to, through its own objects and through collections. */
public final class Reachable {
    private static final String OWN = "io.jenkins.plugins.fairlane";

    private Reachable() {}

    public static Set<Object> all() throws IllegalAccessException {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> open = new ArrayList<>(ExtensionList.lookup(Object.class).stream()
                .filter(extension -> isOwn(extension.getClass()))
                .toList());
        while (!open.isEmpty()) {
            Object next = open.remove(open.size() - 1);
            if (next == null || !seen.add(next)) {
                continue;
            }
            if (next instanceof Map<?, ?> map) {
                open.addAll(map.keySet());
                open.addAll(map.values());
            } else if (next instanceof Collection<?> collection) {
                open.addAll(collection);
            } else if (next instanceof Object[] array) {
                open.addAll(Arrays.asList(array));
            }
            for (Class<?> type = next.getClass(); isOwn(type); type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (!field.getType().isPrimitive()) {
                        field.setAccessible(true);
                        open.add(field.get(Modifier.isStatic(field.getModifiers()) ? null : next));
                    }
                }
            }
        }
        return seen;
    }

    private static boolean isOwn(Class<?> type) {
        return type.getName().startsWith(OWN) && !type.getName().startsWith(OWN + ".testing");
    }
}
