package io.jenkins.plugins.fairlane.translation;

import hudson.model.Item;
import hudson.model.Job;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;

/** Priority Sorter's job groups as rules. There the first matching group decides, and in it the first strategy that applies. */
final class PrioritySorter {
    static final String GROUPS = "jenkins.advancedqueue.PriorityConfiguration";

    private static final String PLUGIN = "PrioritySorter";
    private static final String SETTINGS = "jenkins.advancedqueue.PrioritySorterConfiguration";
    private static final String OWN_PRIORITY = "jenkins.advancedqueue.priority.strategy.PriorityJobProperty";
    private static final String MARK = "jenkins.advancedqueue.jobinclusion.strategy.JobInclusion%sProperty";

    private final Translation translation;
    private final ForeignProperty sorter;
    private final Levels levels;
    private final Ranking byDefault;
    private final List<JobGroup> groups = new ArrayList<>();
    private final Map<Job<?, ?>, Ranking> rankings = new LinkedHashMap<>();
    /** Those that their groups ask for. */
    private final Map<Job<?, ?>, Integer> ownPriorities = new HashMap<>();

    private PrioritySorter(Translation translation, ForeignProperty sorter) {
        this.translation = translation;
        this.sorter = sorter;
        levels = new Levels(sorter.number("getNumberOfPriorities"), sorter.number("getDefaultPriority"));
        byDefault = Ranking.always(levels.byDefault());
    }

    /** Returns whether it is in use, which it is not if it ranks all builds alike. */
    static boolean addTo(Translation translation) {
        ForeignProperty groups = Translation.settingsOf(PLUGIN, GROUPS);
        ForeignProperty settings = Translation.settingsOf(PLUGIN, SETTINGS);
        return groups != null
                && settings != null
                && new PrioritySorter(translation, settings.one("getStrategy")).add(groups.all("getJobGroups"));
    }

    private boolean add(List<ForeignProperty> all) {
        for (int at = 0; at < all.size() && !coversAllJobs(); at++) {
            groups.add(new JobGroup(all.get(at), at + 1, levels, translation));
        }
        translation.jobs().forEach(this::rank);
        List<GroupRules.Line> lines = new GroupRules(
                        groups, byDefault, marks(), Branches.usual(ownPriorities, "priority", translation))
                .linesFor(rankings);
        List<Ranking.Step> steps =
                lines.stream().flatMap(line -> line.ranking().steps().stream()).toList();
        Set<Integer> used = steps.stream()
                .map(Ranking.Step::level)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(TreeSet::new));
        if (!coversAllJobs()) {
            used.add(levels.byDefault());
        }
        boolean byParameter = steps.stream().anyMatch(step -> step.parameter() != null);
        boolean inUse = used.size() > 1 || byParameter || groups.stream().anyMatch(JobGroup::ranksByOtherMeans);
        if (inUse) {
            // An earlier import, or the administrator, may have written rules on the same scale.
            boolean scaleIsSet = String.valueOf(levels.byDefault()).equals(translation.had("defaultPriority"));
            addRules(lines, levels.toPriorities(used, byParameter || scaleIsSet, translation));
            tellOfOrder();
        } else {
            translation.say(Remark.Kind.NEVER, "Priority Sorter ranks all builds alike, so nothing is taken from it");
        }
        tellOfProperties();
        return inUse;
    }

    private boolean coversAllJobs() {
        return groups.stream().anyMatch(group -> group.members.within("", null).equals(Selection.below("")));
    }

    private void rank(Job<?, ?> job) {
        Optional<JobGroup> group =
                groups.stream().filter(one -> one.members.contains().test(job)).findFirst();
        Integer own = ForeignProperty.of(job, OWN_PRIORITY)
                .filter(property -> property.is("getUseJobPriority"))
                .map(property -> property.number("getPriority"))
                .filter(levels::has)
                .orElse(null);
        group.ifPresent(one -> one.takes(job));
        rankings.put(job, group.map(one -> one.ranking(own)).orElse(byDefault));
        if (own != null && group.filter(JobGroup::asksForOwnPriority).isPresent()) {
            ownPriorities.put(job, own);
        } else if (own != null) {
            translation.say(
                    Remark.Kind.NEVER,
                    "These jobs have a priority of their own that has no effect, since their group does not ask for it, and it is left out",
                    job.getFullName());
        }
    }

    /** By folder, the group that its jobs are marked for. */
    private Map<String, String> marks() {
        Map<String, String> byFolder = new TreeMap<>();
        Map<Job<?, ?>, String> byJob = new HashMap<>();
        if (hasMarks()) {
            for (Item item : Jenkins.get().allItems()) {
                if (item instanceof Job<?, ?> job) {
                    markOf(job, "Job").ifPresent(mark -> byJob.put(job, mark));
                } else {
                    markOf(item, "Folder").ifPresent(mark -> byFolder.put(item.getFullName() + "/", mark));
                }
            }
        }
        byFolder.putAll(Branches.usual(byJob, "job group", translation));
        return byFolder;
    }

    private boolean hasMarks() {
        return groups.stream().anyMatch(group -> group.members.mark() != null);
    }

    private static Optional<String> markOf(Item item, String kind) {
        return ForeignProperty.of(item, MARK.formatted(kind))
                .filter(property -> property.is("isUseJobGroup"))
                .map(property -> property.text("getJobGroupName"));
    }

    private void addRules(List<GroupRules.Line> lines, Map<Integer, Integer> priorities) {
        translation.set("defaultPriority", priorities.get(levels.byDefault()));
        for (GroupRules.Line line : lines) {
            for (Ranking.Step step : line.ranking().asRules()) {
                Map<String, Object> rule = new HashMap<>();
                Optional.ofNullable(step.cause()).ifPresent(cause -> rule.put("cause", Keys.word(cause)));
                Optional.ofNullable(step.parameter()).ifPresent(name -> rule.put("priorityParameter", name));
                Optional.ofNullable(step.level()).ifPresent(level -> rule.put("priority", priorities.get(level)));
                translation.addRule(line.selection(), rule);
            }
        }
    }

    private void tellOfOrder() {
        if (!"AbsoluteStrategy".equals(sorter.type())) {
            translation.say(
                    Remark.Kind.NOW,
                    "Priority Sorter's fair queuing between priorities does not carry over: the better priority always goes first. Teams with weights, or agingSeconds, do that job");
        }
        translation.say(
                Remark.Kind.NOW,
                "A build's place among its equals counts from when it may first run: after its quiet period, its job's earlier build, or another plugin's hold. Priority Sorter counts from when it was queued");
        Map<String, Set<Ranking>> byName = new HashMap<>();
        rankings.forEach((job, ranking) ->
                byName.computeIfAbsent(job.getName(), first -> new HashSet<>()).add(ranking));
        rankings.forEach((job, ranking) -> {
            if (job instanceof Queue.FlyweightTask
                    && (ranking.steps().size() > 1 || byName.get(job.getName()).size() > 1)) {
                translation.say(
                        Remark.Kind.NOW,
                        "Priority Sorter gives a node block or a matrix configuration the priority of the build that was queued last under its job's name, in any folder. These jobs' builds will each keep their own",
                        job.getFullName());
            }
        });
    }

    private void tellOfProperties() {
        if (hasMarks() || groups.stream().anyMatch(JobGroup::asksForOwnPriority)) {
            translation.say(
                    Remark.Kind.LATER,
                    "Priorities and job groups that are set on a job or a folder become rules by name, which do not follow a later change or a new name. From now on, use the job's Fairlane option priority");
        }
        if (Jenkins.get().getPlugin("job-restrictions") != null) {
            translation.say(
                    Remark.Kind.LATER,
                    "Where Job Restrictions keeps an agent for some of Priority Sorter's priorities, that ends when you remove Priority Sorter");
        }
    }
}
