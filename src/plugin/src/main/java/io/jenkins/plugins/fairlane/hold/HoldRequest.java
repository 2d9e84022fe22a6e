package io.jenkins.plugins.fairlane.hold;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.TypedTimes;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * A hold as somebody has typed it.
 *
 * @param from blank for now
 */
@Restricted(NoExternalUse.class)
public record HoldRequest(
        @Nullable String kind,
        @Nullable String name,
        @Nullable String reason,
        @Nullable String from,
        @Nullable String until) {

    private static final int LONGEST_REASON = 200;
    private static final Key<Hold.Kind> KIND = Keys.choice("kind", Hold.Kind.class);
    private static final Key<String> NAME = Keys.text("name");

    /** It goes into builds' logs, where line breaks and escape codes could pass for something else. */
    private static final Key<String> REASON = new Key<>(
            "reason",
            "text of at most " + LONGEST_REASON + " characters",
            text -> Optional.of(text.replaceAll("[\\p{Cc}\\v\\h]+", " ").strip())
                    .filter(line -> !line.isEmpty() && line.length() <= LONGEST_REASON));

    /**
     * Stores it in the current user's name.
     *
     * @param zone of times that name none
     * @throws InvalidInputException unless all of it can be used
     */
    public Hold place(ZoneId zone) {
        Hold.Kind what = required(KIND, kind);
        List<String> names = HoldTargets.resolve(what, required(NAME, name));
        ZonedDateTime now = HoldStore.now().atZone(zone);
        ZonedDateTime typedStart = TypedTimes.key("from", now, now).parseOr(from, now);
        ZonedDateTime start = typedStart.isBefore(now) ? now : typedStart;
        Key<ZonedDateTime> endKey = TypedTimes.key("until", now, typedStart);
        ZonedDateTime end = required(endKey, until);
        String read = " is " + TypedTimes.spell(end) + ", which ";
        if (!end.isAfter(now)) {
            throw endKey.refusal(read + "has passed: it is " + TypedTimes.spell(now) + " now.");
        }
        if (!end.isAfter(start)) {
            throw endKey.refusal(read + "is not after the beginning, " + TypedTimes.spell(start) + ".");
        }
        if (end.isAfter(now.plusYears(1))) {
            throw endKey.refusal(read + "is more than a year away.");
        }
        String why = required(REASON, reason);
        String author = Jenkins.getAuthentication2().getName();
        return HoldStore.get().add(id -> new Hold(id, what, names, Set.of(), why, author, start, end, null));
    }

    private static <T> T required(Key<T> key, @Nullable String text) {
        return Optional.ofNullable(key.parse(text)).orElseThrow(key::missing);
    }
}
