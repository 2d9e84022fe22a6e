package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.status.BlockedItem;
import io.jenkins.plugins.fairlane.status.QueuePlace;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kohsuke.stapler.StaplerRequest2;

/**
 * Which waiting tasks a request asks for. An empty text asks for any.
 *
 * @param search words that must all occur in what a row shows, or in the names of the teams above its own, or
 *     be the name of an agent that has its label
 * @param team with those below it
 * @param folder the full name of one in which the job lies, at any depth
 * @param start how many of those that match to skip
 */
record QueueFilter(String search, String job, String team, String folder, String label, int start, int limit) {
    static QueueFilter of(StaplerRequest2 request) {
        UnaryOperator<String> text =
                name -> Objects.toString(request.getParameter(name), "").strip();
        return new QueueFilter(
                text.apply("search"),
                text.apply("job"),
                text.apply("team"),
                text.apply("folder"),
                text.apply("label"),
                Keys.count("start", 0).parseOr(text.apply("start"), 0),
                Keys.count("limit", 0).parseOr(text.apply("limit"), Integer.MAX_VALUE));
    }

    static boolean matches(String search, String... texts) {
        return missing(search, texts).findAny().isEmpty();
    }

    boolean admits(QueuePlace place, QueueStatus status, Viewer viewer) {
        Task task = place.task();
        String standing = Promotion.isAskedFor(task)
                ? "run next"
                : Priorities.describe(place.priority().priority());
        return admits(task, standing, status.report().snapshot().fleet(), viewer);
    }

    boolean admits(BlockedItem item, QueueStatus status, Viewer viewer) {
        return admits(item.task(), "blocked", status.report().snapshot().fleet(), viewer);
    }

    /** @param standing what its row shows as its priority */
    private boolean admits(Task task, String standing, Fleet fleet, Viewer viewer) {
        boolean within = (team.isEmpty() || task.team().isWithin(team))
                && (folder.isEmpty() || task.job().startsWith(folder + "/"));
        if (!within || !is(job, task.job()) || !is(label, task.label()) || !viewer.sees(task)) {
            return false;
        }
        return search.isEmpty()
                || missing(
                                search,
                                standing,
                                Objects.requireNonNull(viewer.view(task)).name(),
                                task.job(),
                                task.job().replace("%2F", "/"),
                                task.block(),
                                task.label(),
                                task.resources().toString(),
                                task.team().path().stream().map(Team::name).collect(Collectors.joining(" ")))
                        .allMatch(word -> hasAgent(task, word, fleet));
    }

    <T> Stream<T> page(List<T> matching) {
        return matching.stream().skip(start).limit(limit);
    }

    private static Stream<String> missing(String search, String... texts) {
        String shown = String.join(" ", texts).toLowerCase(Locale.ROOT);
        return Stream.of(search.split("[\\s»›]+")).filter(word -> !shown.contains(word.toLowerCase(Locale.ROOT)));
    }

    /** By its whole name, or "web" would find all that the agent web-1 can run. */
    private static boolean hasAgent(Task task, String name, Fleet fleet) {
        Host agent = Optional.ofNullable(fleet.host(name)).orElseGet(() -> fleet.host(name.toLowerCase(Locale.ROOT)));
        return agent != null
                && fleet.knows(task.label())
                && fleet.agentsOf(task.label()).contains(agent);
    }

    private static boolean is(String wanted, String value) {
        return wanted.isEmpty() || wanted.equals(value);
    }
}
