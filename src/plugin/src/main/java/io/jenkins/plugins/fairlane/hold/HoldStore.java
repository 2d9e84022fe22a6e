package io.jenkins.plugins.fairlane.hold;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The holds. Any thread may read them; a change is saved before it returns, so not under the queue lock. */
@Extension
@Restricted(NoExternalUse.class)
public final class HoldStore {
    /** Ended holds are still listed, and still postpone the timeouts of the tasks that they held. */
    private static final Duration KEPT = Duration.ofDays(7);

    private final StoredFile<Contents> file = new StoredFile<>(
            Jenkins.get().getRootDir().toPath().resolve("fairlane-holds.json"),
            Format.json(Contents.class, 1, new ObjectMapper()),
            "the holds in it are not in force");

    private volatile List<Hold> holds = List.of();
    private List<Hold> planned = holds;
    private volatile boolean saved = true;
    private final AtomicLong lastId = new AtomicLong();

    public static HoldStore get() {
        return ExtensionList.lookupSingleton(HoldStore.class);
    }

    /** Before Jenkins loads its queue. */
    @Initializer(after = InitMilestone.SYSTEM_CONFIG_ADAPTED, before = InitMilestone.JOB_LOADED, fatal = false)
    public static void load() {
        get().read();
    }

    /** By the wall clock, which holds follow. */
    public static Instant now() {
        SchedulerClock clock = SchedulerClock.get();
        return clock.toWall(clock.now());
    }

    /** In the order of their placing, with those that have lately ended. It is the same list until they change. */
    public List<Hold> all() {
        return holds;
    }

    /** The same as passes see them, which is only once the tasks have followed any move that the holds have. For the writer. */
    public List<Hold> planned() {
        return planned;
    }

    /** False if the latest change would not survive a restart. */
    public boolean isSaved() {
        return saved;
    }

    public synchronized Hold add(LongFunction<Hold> withId) {
        Hold hold = withId.apply(lastId.incrementAndGet());
        publish(Stream.concat(holds.stream(), Stream.of(hold)), () -> {});
        return hold;
    }

    public void change(UnaryOperator<Hold> change) {
        change(change, () -> {});
    }

    /** @param alongside is left to the writer, so that no pass sees the one change without the other */
    public synchronized void change(UnaryOperator<Hold> change, Runnable alongside) {
        List<Hold> changed = holds.stream().map(change).toList();
        if (changed.equals(holds)) {
            StateWriter.postAndPass(alongside::run);
        } else {
            publish(changed.stream(), alongside);
        }
    }

    private synchronized void read() {
        file.read(stored -> {
            holds = stored.holds().stream().map(Entry::toHold).toList();
            lastId.set(holds.stream().mapToLong(Hold::id).reduce(stored.lastId(), Math::max));
            handToWriter(() -> {});
            return stored;
        });
    }

    private void publish(Stream<Hold> next, Runnable alongside) {
        Instant longAgo = now().minus(KEPT);
        holds = next.filter(hold -> !hold.hasEndedAt(longAgo)).toList();
        handToWriter(alongside);
        StateWriter.requestPass();
        saved = file.write(
                new Contents(lastId.get(), holds.stream().map(Entry::of).toList()));
    }

    private void handToWriter(Runnable alongside) {
        List<Hold> latest = holds;
        StateWriter.post(() -> {
            planned = latest;
            alongside.run();
        });
    }

    record Contents(long lastId, List<Entry> holds) {}

    /** A hold as it is stored. */
    record Entry(
            long id,
            Hold.Kind kind,
            List<String> names,
            List<String> movedJobs,
            String reason,
            String author,
            String from,
            String until,
            @Nullable String liftedBy) {

        static Entry of(Hold hold) {
            return new Entry(
                    hold.id(),
                    hold.kind(),
                    hold.names(),
                    hold.movedJobs().stream().sorted().toList(),
                    hold.reason(),
                    hold.author(),
                    hold.from().toString(),
                    hold.until().toString(),
                    hold.liftedBy());
        }

        Hold toHold() {
            if (Stream.of(kind, names, reason, author).anyMatch(Objects::isNull) || names.isEmpty()) {
                throw new InvalidInputException("hold " + id + " is incomplete");
            }
            return new Hold(
                    id,
                    kind,
                    names,
                    Set.copyOf(movedJobs),
                    reason,
                    author,
                    ZonedDateTime.parse(from),
                    ZonedDateTime.parse(until),
                    liftedBy);
        }
    }
}
