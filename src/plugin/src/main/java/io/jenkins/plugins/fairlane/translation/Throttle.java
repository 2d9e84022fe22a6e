package io.jenkins.plugins.fairlane.translation;

import hudson.model.Job;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Throttle's job properties as rules with resources and maxBuilds. */
final class Throttle {
    static final String PROPERTY = "hudson.plugins.throttleconcurrents.ThrottleJobProperty";

    private final Translation translation;
    private final Categories categories;
    private final Map<Job<?, ?>, Limits> limits = new HashMap<>();

    private final Map<Job<?, ?>, Limits> perValue = new HashMap<>();
    private final Map<String, Long> jobsByName;

    private Throttle(Translation translation, Categories categories) {
        this.jobsByName =
                translation.jobs().stream().collect(Collectors.groupingBy(Job::getName, Collectors.counting()));
        this.translation = translation;
        this.categories = categories;
    }

    /** Returns the resource that stands for each category. */
    static Map<String, String> addTo(Translation translation) {
        ForeignProperty settings = Translation.settingsOf("throttle-concurrents", PROPERTY);
        if (settings == null) {
            return Map.of();
        }
        Categories categories = new Categories(settings.all("getCategories"), translation);
        Throttle throttle = new Throttle(translation, categories);
        translation
                .jobs()
                .forEach(job -> ForeignProperty.of(job, PROPERTY)
                        .filter(property -> property.is("getThrottleEnabled"))
                        .ifPresent(property -> throttle.read(new Throttled(job, property))));
        throttle.addRules(throttle.limits, "limits");
        throttle.addRules(throttle.perValue, "limit for the same parameters");
        if (!categories.resourceByCategory().isEmpty()) {
            translation.say(
                    Remark.Kind.LATER,
                    "The throttle steps in Jenkinsfiles cannot be imported. Replace each with withFairlane(resources: [NAME: 1]) before you remove Throttle");
        }
        return categories.resourceByCategory();
    }

    private void read(Throttled job) {
        if (job.property().is("isLimitOneJobWithMatchingParams")) {
            List<String> names = job.property().parts("getParamsToCompare", ",");
            perValue.put(
                    job.job(),
                    new Limits(1, job.takesNoExecutor(), Set.of(), names.isEmpty() ? "*" : String.join(", ", names)));
            if (jobsByName.get(job.job().getName()) > 1) {
                differ(
                        "Throttle also holds these back for a build with the same parameters of any job of the same name, in whatever folder. Fairlane counts each job alone",
                        job);
            }
        }
        if (job.countsBuilds() || job.countsConfigurations()) {
            Limits own =
                    switch (job.property().text("getThrottleOption")) {
                        case "category" -> ofCategories(job);
                        case "project" -> ofProject(job);
                        default -> Limits.NONE;
                    };
            if (!own.equals(Limits.NONE)) {
                limits.put(job.job(), own);
            }
        }
    }

    private Limits ofCategories(Throttled job) {
        Set<String> resources = resourcesOf(job);
        if (job.takesNoExecutor()
                && !job.countsConfigurations()
                && resources.removeIf(name -> categories.totalOf(name) == 0)) {
            differ(
                    "A category's limit for each agent never holds a Pipeline or a matrix's parent build back, and is left out. These no longer count towards it on the node that they start on",
                    job);
        }
        if (!job.takesNoExecutor() || !job.countsBuilds() || resources.isEmpty()) {
            return new Limits(0, false, resources);
        }
        differ(
                "Throttle's categories count these jobs' whole builds. Fairlane does so among one job's builds, and otherwise counts each node block or matrix configuration, also towards the limit for each agent. To keep different jobs' builds from interleaving, put a lock around each",
                job);
        int least = resources.stream()
                .mapToInt(categories::totalOf)
                .filter(total -> total > 0)
                .min()
                .orElse(0);
        return new Limits(least, least > 0, resources);
    }

    private Limits ofProject(Throttled job) {
        int total = Math.max(0, job.property().number("getMaxConcurrentTotal"));
        int perAgent = job.property().number("getMaxConcurrentPerNode");
        if (!resourcesOf(job).isEmpty()) {
            differ(
                    "These jobs are throttled alone, but still count in the categories that are ticked for them. They will not",
                    job);
        }
        if (job.countsConfigurations() && (perAgent > 0 || total > 0 && !job.countsBuilds())) {
            differ(
                    "Throttle limits each configuration of these matrix jobs apart. The total will count their builds instead, and the limit for each agent is left out",
                    job);
        } else if (perAgent > 0 && job.takesNoExecutor()) {
            translation.say(
                    Remark.Kind.NEVER,
                    "Throttle's limit for each agent has no effect on a Pipeline or a matrix's parent build, and is left out",
                    job.job().getFullName());
        }
        return new Limits(
                total,
                total > 0 && job.takesNoExecutor() && job.countsBuilds(),
                perAgent > 0 && !job.takesNoExecutor()
                        ? Set.of(categories.declare("job-" + job.job().getFullName(), 0, perAgent))
                        : Set.of());
    }

    private Set<String> resourcesOf(Throttled job) {
        return job.property().parts("getCategories", ",").stream()
                .map(categories.resourceByCategory()::get)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** A branch that differs from its project is named, and its rule cancels the project's. */
    private void addRules(Map<Job<?, ?>, Limits> ofJobs, String what) {
        Map<String, Limits> byProject = Branches.usual(ofJobs, what, translation);
        Map<Map<String, Object>, List<String>> byJob = new LinkedHashMap<>();
        for (Job<?, ?> job : translation.jobs()) {
            Limits usual = byProject.getOrDefault(job.getParent().getFullName() + "/", Limits.NONE);
            Limits own = ofJobs.getOrDefault(job, Branches.isUnbuilt(job) ? usual : Limits.NONE);
            if (!own.equals(usual)) {
                byJob.computeIfAbsent(own.inPlaceOf(usual), first -> new ArrayList<>())
                        .add(job.getFullName());
            }
        }
        byJob.forEach((rule, jobs) -> translation.addRule(Selection.named(jobs), rule));
        Map<Limits, List<String>> projects = new LinkedHashMap<>();
        byProject.forEach((project, usual) -> projects.computeIfAbsent(usual, first -> new ArrayList<>())
                .addAll(Selection.below(project).patterns()));
        projects.forEach(
                (usual, patterns) -> translation.addRule(new Selection(patterns, null), usual.inPlaceOf(Limits.NONE)));
        if (!ofJobs.isEmpty()) {
            translation.say(
                    Remark.Kind.LATER,
                    "Throttle's own limits hold as well, until you remove it. The rules name today's throttled jobs and projects, and do not follow a later change or a new name. Give a new job the Fairlane option resources or maxBuilds");
        }
    }

    private void differ(String sentence, Throttled job) {
        translation.say(Remark.Kind.NOW, sentence, job.job().getFullName());
    }

    private record Throttled(Job<?, ?> job, ForeignProperty property) {
        /** As a Pipeline or a matrix's parent, of which Jenkins never asks Throttle whether an agent can take it. */
        boolean takesNoExecutor() {
            return job instanceof Queue.FlyweightTask;
        }

        boolean countsBuilds() {
            return !isMatrix() || property.is("isThrottleMatrixBuilds");
        }

        boolean countsConfigurations() {
            return isMatrix() && property.is("isThrottleMatrixConfigurations");
        }

        private boolean isMatrix() {
            return ForeignProperty.isInstance(job, "hudson.matrix.MatrixProject");
        }
    }

    /**
     * @param builds 0 if there is no limit
     * @param per the parameters for each value of which it counts; empty for the whole job
     */
    private record Limits(int builds, boolean whole, Set<String> resources, String per) {
        static final Limits NONE = new Limits(0, false, Set.of());

        Limits(int builds, boolean whole, Set<String> resources) {
            this(builds, whole, resources, "");
        }

        /** The options of a rule that comes before one with those. No Jenkinsfile could lift Throttle's limits either. */
        Map<String, Object> inPlaceOf(Limits later) {
            Map<String, Object> rule = new HashMap<>(Map.of("binding", true));
            if (!per.isEmpty() || !later.per.isEmpty()) {
                rule.put("maxBuildsPer", per.isEmpty() ? later.per : per);
            }
            if (builds > 0 || later.builds > 0) {
                rule.put("maxBuilds", Categories.orUnlimited(builds));
            }
            if (whole) {
                rule.put("wholeBuilds", true);
            }
            Map<String, Integer> amounts = new TreeMap<>();
            later.resources.forEach(name -> amounts.put(name, 0));
            resources.forEach(name -> amounts.put(name, 1));
            if (!amounts.isEmpty()) {
                rule.put("resources", amounts);
            }
            return rule;
        }
    }
}
