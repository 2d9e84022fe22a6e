package io.jenkins.plugins.fairlane.settings;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A policy beside the text it was made from. Keys that were left out stay out, so they follow the engine's defaults. */
record WrittenPolicy(Policy policy, Map<String, Object> texts, FirstInstall firstInstall) {
    /** @throws InvalidInputException if the engine refuses the settings */
    static WrittenPolicy parse(@Nullable Object settings) {
        return new WrittenPolicy(PolicyReader.read(settings), PolicyKeys.TOP_LEVEL.texts(settings), FirstInstall.OVER);
    }

    /** The same settings at that stage of a first install, which they end if they name a mode. */
    WrittenPolicy during(FirstInstall stage) {
        if (stage == firstInstall || texts.containsKey(PolicyKeys.MODE.name())) {
            return this;
        }
        Map<String, Object> settings = new HashMap<>(texts);
        if (stage == FirstInstall.OBSERVING) {
            settings.put(PolicyKeys.MODE.name(), Keys.word(Mode.OBSERVE));
        }
        return new WrittenPolicy(PolicyReader.read(settings).withViews(policy.views()), texts, stage);
    }

    WrittenPolicy withViews(Map<String, Set<String>> views) {
        return new WrittenPolicy(policy.withViews(views), texts, firstInstall);
    }

    boolean saysTheSameAs(WrittenPolicy other) {
        return texts.equals(other.texts) && firstInstall == other.firstInstall;
    }
}
