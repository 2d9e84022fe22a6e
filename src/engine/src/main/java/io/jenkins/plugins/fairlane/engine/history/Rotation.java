package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.MachineMethod;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the machine methods remember: each pool's previous choice, and the state of the random generator. */
public final class Rotation {
    private final Map<String, String> previousByPool;
    private long draws;

    Rotation(Map<String, String> previousByPool, long draws) {
        this.previousByPool = new HashMap<>(previousByPool);
        this.draws = draws;
    }

    /** A copy that a pass may advance with the starts it only plans. */
    public Rotation copy() {
        return new Rotation(previousByPool, draws);
    }

    public @Nullable String previous(Pool pool) {
        return previousByPool.get(pool.name());
    }

    /** The next random number below the bound. It stays the same until a start uses it up. */
    public int draw(int bound) {
        return new SplittableRandom(draws).nextInt(bound);
    }

    public void advance(Start start) {
        if (start.host().isCloud()) {
            return;
        }
        previousByPool.put(start.pool().name(), start.host().name());
        if (start.pool().machineMethod() == MachineMethod.JOB_LOAD) {
            draws++;
        }
    }

    Map<String, String> previousChoices() {
        return new TreeMap<>(previousByPool);
    }

    long draws() {
        return draws;
    }
}
