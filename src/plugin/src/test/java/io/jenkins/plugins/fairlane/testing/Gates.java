package io.jenkins.plugins.fairlane.testing;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The places at which test builds are standing still, by name. They outlive a restart of Jenkins in this JVM. */
public final class Gates {
    private static final Map<String, Gate> CLOSED = Collections.synchronizedMap(new LinkedHashMap<>());
    private static final List<String> ARRIVALS = new CopyOnWriteArrayList<>();

    private Gates() {}

    /** Forgets every build, as a crash would. */
    public static void reset() {
        CLOSED.clear();
        ARRIVALS.clear();
    }

    /** @param open is given whether the build is to go on successfully */
    static void arrive(String name, String agent, Object holder, Consumer<Boolean> open) {
        if (CLOSED.put(name, new Gate(agent, holder, open)) == null) {
            ARRIVALS.add(name);
        }
    }

    static void leave(String name) {
        CLOSED.remove(name);
    }

    static void open(String name, boolean succeed) {
        Objects.requireNonNull(CLOSED.remove(name), () -> "No build is at the gate " + name + ", only at " + agents())
                .open()
                .accept(succeed);
    }

    static void openIfClosed(String name, boolean succeed) {
        Gate gate = CLOSED.remove(name);
        if (gate != null) {
            gate.open().accept(succeed);
        }
    }

    static boolean holds(Object holder) {
        synchronized (CLOSED) {
            return CLOSED.values().stream().anyMatch(gate -> gate.holder() == holder);
        }
    }

    static Map<String, String> agents() {
        Map<String, String> agents = new TreeMap<>();
        synchronized (CLOSED) {
            CLOSED.forEach((name, gate) -> agents.put(name, gate.agent()));
        }
        return agents;
    }

    static List<String> arrivals() {
        return List.copyOf(ARRIVALS);
    }

    private record Gate(String agent, Object holder, Consumer<Boolean> open) {}
}
