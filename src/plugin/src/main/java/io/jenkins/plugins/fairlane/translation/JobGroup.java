package io.jenkins.plugins.fairlane.translation;

import hudson.model.Job;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.CauseKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of Priority Sorter's groups. */
final class JobGroup {
    final Members members;

    private final String name;
    private final Translation translation;
    private final List<Ranking.Step> steps = new ArrayList<>();
    private final int level;

    /** What each of its jobs loses. */
    private final List<String> losses = new ArrayList<>();

    private boolean ranksByOtherMeans;

    JobGroup(ForeignProperty group, int number, Levels levels, Translation translation) {
        String description = group.text("getDescription");
        this.name = "Priority Sorter's group " + number + (description.isBlank() ? "" : " " + Key.quote(description));
        this.translation = translation;
        members = Members.of(group.one("getJobGroupStrategy"), name, translation);
        level = group.number("getPriority") == -1 ? levels.byDefault() : group.number("getPriority");
        if (group.is("isUsePriorityStrategies")) {
            group.all("getPriorityStrategies")
                    .forEach(holder -> holder.all("getPriorityStrategy").forEach(strategy -> add(strategy, levels)));
        }
        if (group.is("isRunExclusive")) {
            lose(
                    "runs exclusively. Other builds will run beside these; the option exclusive takes one agent, not the whole controller");
        }
    }

    boolean asksForOwnPriority() {
        return steps.contains(Ranking.Step.OWN);
    }

    /** Whether it has a strategy that no rule can stand for, and that sets a priority of its own. */
    boolean ranksByOtherMeans() {
        return ranksByOtherMeans;
    }

    Ranking ranking(@Nullable Integer own) {
        boolean counts = own != null && asksForOwnPriority();
        List<Ranking.Step> reached =
                new ArrayList<>(counts ? steps.subList(0, steps.indexOf(Ranking.Step.OWN)) : steps);
        reached.removeIf(Ranking.Step.OWN::equals);
        reached.add(new Ranking.Step(null, null, counts ? own : Integer.valueOf(level)));
        return new Ranking(reached);
    }

    /** The job is this group's, since no earlier one has it. */
    void takes(Job<?, ?> job) {
        losses.forEach(loss -> translation.say(Remark.Kind.NOW, loss, job.getFullName()));
        if (members.isOutsideFolder(job)) {
            translation.say(
                    Remark.Kind.NEVER,
                    name + " also takes jobs outside its folder whose names merely begin alike, and so does its rule",
                    job.getFullName());
        }
    }

    private void add(ForeignProperty strategy, Levels levels) {
        switch (strategy.type()) {
            case "UserIdCauseStrategy" -> addCause(CauseKind.USER, strategy.number("getPriority"), levels);
            case "CLICauseStrategy" -> addCause(CauseKind.CLI, strategy.number("getPriority"), levels);
            case "BuildParameterStrategy" -> addParameter(strategy.text("getParameterName"), levels);
            case "JobPropertyStrategy" -> steps.add(Ranking.Step.OWN);
            case "UpstreamCauseStrategy" ->
                lose(
                        "gives a triggered build its upstream build's priority. Such a build will be ranked as any other of its job, unless a Pipeline waits for it");
            default -> {
                ranksByOtherMeans = true;
                lose("has a " + strategy.type() + ", which no rule can stand for. Its jobs will be ranked without it");
            }
        }
    }

    private void addCause(CauseKind cause, int given, Levels levels) {
        if (levels.has(given)) {
            steps.add(new Ranking.Step(cause, null, given));
            translation.say(
                    Remark.Kind.NOW,
                    "A build with several causes, as when Build Now merges into a queued one, gets the best priority that any of them gives. Priority Sorter ranks it once, as it is queued");
        }
    }

    private void addParameter(String parameter, Levels levels) {
        if (!parameter.isBlank()) {
            steps.add(new Ranking.Step(null, parameter, null));
            translation.say(
                    Remark.Kind.NOW,
                    "A value of the parameter " + parameter + " above " + levels.count()
                            + ", or a name such as high, counts in Fairlane. Priority Sorter ignores it");
        }
    }

    /** It is said even while the group has no jobs. */
    private void lose(String what) {
        losses.add(name + " " + what);
        translation.say(Remark.Kind.NOW, name + " " + what);
    }
}
