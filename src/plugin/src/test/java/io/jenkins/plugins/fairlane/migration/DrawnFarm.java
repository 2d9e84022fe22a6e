package io.jenkins.plugins.fairlane.migration;

import com.cloudbees.hudson.plugins.folder.AbstractFolderProperty;
import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.FreeStyleProject;
import hudson.model.Job;
import hudson.model.ListView;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.StringParameterDefinition;
import hudson.plugins.throttleconcurrents.ThrottleJobProperty;
import hudson.plugins.throttleconcurrents.ThrottleJobProperty.NodeLabeledPair;
import hudson.plugins.throttleconcurrents.ThrottleJobProperty.ThrottleCategory;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.codehaus.groovy.runtime.InvokerHelper;

/**
 * Jobs, and settings of Priority Sorter and Throttle, drawn at random. Each job can run on one of the agents a and b only,
 * so that nothing depends on the choice of an agent.
 */
final class DrawnFarm implements AutoCloseable {
    /** With gates between the blocks and after them, so that no block's end races with what follows it. */
    static final String IN_TURN = """
            node('%1$s') { gate params.GATE + ' first' }; gate params.GATE + ' between'
            node('%1$s') { gate params.GATE + ' second' }; gate params.GATE + ' after'""";

    private static final String AT_ONCE = """
            parallel x: { node('%1$s') { gate params.GATE + ' x' } }, y: { node('%1$s') { gate params.GATE + ' y' } }
            gate params.GATE + ' after'""";
    private static final List<String> FREESTYLE = List.of(
            "lint",
            "release-top",
            "team-a/build",
            "team-a/sub/release-sub",
            "team-ab/test",
            "web/deploy",
            "web/sub/check");
    private static final List<String> NEW = List.of("team-a/sub/new-build", "team-ac/release-new", "web/sub/novel");
    private static final String PIPELINE = "team-a/ship";
    private static final String PROJECT = "web/app";
    private static final int BUILDS = 18;

    private final TestFarm farm;
    private final Random random;
    private final int levels;
    private final Project project;

    /** Every other farm has a limit for new pull requests, and no group for which the page would excuse all new jobs. */
    private final boolean exact;

    DrawnFarm(TestFarm farm, long seed) throws Exception {
        this.farm = farm;
        // Neighbouring seeds give Random nearly the same first number.
        random = new Random(new SplittableRandom(seed).nextLong());
        exact = seed % 2 == 0;
        levels = pick(5, 5, 100);
        ThrottleJobProperty.fetchDescriptor()
                .setCategories(List.of(category("Seats"), category("rig"), category("rig")));
        for (String name : FREESTYLE) {
            addProperties(freestyle(farm, name, label()));
        }
        addProperties(
                withParameters(farm.pipelineJob(PIPELINE, pick(IN_TURN, AT_ONCE).formatted(label()))));
        for (String folder : List.of("team-a", "team-a/sub", "web", "web/sub")) {
            if (chance(0.5)) {
                farm.job(Folder.class, folder).addProperty((AbstractFolderProperty<?>) mark("Folder"));
            }
        }
        String ofMaster = jenkinsfileProperties();
        project = new Project(
                farm, PROJECT, ofMaster, chance(0.2) ? jenkinsfileProperties() : ofMaster, IN_TURN.formatted(label()));
        ListView view = new ListView("Some", Jenkins.get());
        Jenkins.get().addView(view);
        view.setRecurse(true);
        view.setIncludeRegex(pick("web/.*", ".*release.*|.*/app/.*", "team-a.*"));
        List<Object> groups =
                Stream.generate(this::group).limit(pick(0, 2, 3, 3, 4, 4, 5, 5)).toList();
        RealSorter.set(
                chance(0.1) ? pick("FQ", "WFQ") : "Absolute", levels, levels == 5 ? pick(3, 3, 2, 4) : 50, groups);
    }

    static FreeStyleProject freestyle(TestFarm farm, String name, String label) throws Exception {
        FreeStyleProject job = withParameters(farm.freestyleJob(name, label, ""));
        job.getBuildersList().replace(new GateBuilder("${GATE}"));
        job.setConcurrentBuild(true);
        return job;
    }

    /** New jobs in old and new folders, and a pull request. */
    void grow() throws Exception {
        for (String name : NEW) {
            freestyle(farm, name, label());
        }
        project.openPullRequest();
    }

    List<Request> builds() {
        List<String> jobs = new ArrayList<>(FREESTYLE);
        jobs.addAll(NEW);
        List<Request> builds = new ArrayList<>();
        Map<String, Request> firstByJob = new HashMap<>();
        String pipeline = pick(PIPELINE, PROJECT + "/feature");
        for (int number = 0; number < BUILDS; number++) {
            String job = number % 6 == 1
                    ? PROJECT + "/CR-1"
                    : number % 9 == 2 ? pipeline : jobs.get(random.nextInt(jobs.size()));
            // Limits show only where a job has several builds.
            job = number % 6 == 4 ? builds.get(number - 1).job() : job;
            Request drawn = new Request(
                    number,
                    job,
                    pick("timer", "timer", "user", "user", "cli", "cli", "upstream"),
                    chance(0.6) ? pick("", "", "", "", "", "soon", "high", "200") : String.valueOf(level()),
                    NEW.contains(job) || job.endsWith("CR-1"));
            // The page names a difference where a Pipeline's builds rank apart, and those would not be played.
            boolean repeats = (job.endsWith("CR-1") || job.equals(pipeline)) && chance(0.8);
            Request like = repeats ? firstByJob.computeIfAbsent(job, first -> drawn) : drawn;
            builds.add(new Request(number, job, like.cause(), like.level(), like.isNew()));
        }
        return builds;
    }

    @Override
    public void close() {
        project.close();
    }

    private static <T extends Job<?, ?>> T withParameters(T job) {
        add(
                job,
                new ParametersDefinitionProperty(
                        new StringParameterDefinition("GATE"), new StringParameterDefinition("LEVEL")));
        return job;
    }

    private static void add(Job<?, ?> job, Object property) {
        InvokerHelper.invokeMethod(job, "addProperty", property);
    }

    private void addProperties(Job<?, ?> job) {
        if (chance(0.6)) {
            boolean alone = chance(0.4);
            add(
                    job,
                    new ThrottleJobProperty(
                            pick(0, 0, 1),
                            pick(0, 1, 1, 2),
                            alone && chance(0.9)
                                    ? List.of()
                                    : pick(List.of("Seats"), List.of("rig"), List.of("gone", "Seats")),
                            chance(0.9),
                            alone ? "project" : "category",
                            chance(0.25),
                            "LEVEL",
                            null));
        }
        if (chance(0.4)) {
            add(job, RealSorter.make("priority.strategy.PriorityJobProperty", chance(0.8), levelOrDefault()));
        }
        if (chance(0.2)) {
            add(job, mark("Job"));
        }
    }

    private Object mark(String kind) {
        return RealSorter.make(
                "jobinclusion.strategy.JobInclusion" + kind + "Property", chance(0.9), pick("red", "blue"));
    }

    private String jenkinsfileProperties() {
        String throttle = "throttleJobProperty(throttleEnabled: true, maxConcurrentPerNode: 1, throttleOption: %s),";
        String alone = "'project', maxConcurrentTotal: " + (exact ? 1 : pick(0, 1, 2));
        String inCategory = "'category', categories: ['rig']";
        String priority = "[$class: 'PriorityJobProperty', useJobPriority: true, priority: %d],".formatted(level());
        String group = "jobGroup(useJobGroup: true, jobGroupName: '%s'),".formatted(pick("red", "blue"));
        return (exact || chance(0.65) ? throttle.formatted(exact ? alone : pick(alone, inCategory)) : "")
                + (chance(0.65) ? priority : "")
                + (chance(0.65) ? group : "");
    }

    /** Agent a has the labels big and fast, and b only fast. */
    private ThrottleCategory category(String name) {
        List<NodeLabeledPair> pairs = Stream.generate(() -> new NodeLabeledPair(pick("big", "fast"), pick(0, 1, 2)))
                .limit(pick(0, 1, 2))
                .toList();
        return new ThrottleCategory(name, pick(0, 1, 1), pick(0, 0, 1, 2), new ArrayList<>(pairs));
    }

    private Object group() {
        Object members =
                switch (random.nextInt(9)) {
                    case 0 -> RealSorter.members("AllJobs");
                    case 1, 2, 3 -> RealSorter.members("FolderBased", pick("team-a", "team-a/sub", "web", "web/sub"));
                    case 4, 5, 6 -> RealSorter.members("PropertyBased", pick("red", "blue"));
                    default ->
                        RealSorter.view(
                                pick("Some", "Some", "all", "Gone"),
                                exact || chance(0.6)
                                        ? pick("", "release.*", ".*(build|deploy)")
                                        : pick("CR-\\d+|master", "[a-m].*"));
                };
        Object group = RealSorter.group(
                members,
                levelOrDefault(),
                Stream.generate(this::strategy).limit(pick(0, 1, 2, 3, 4)).toArray());
        InvokerHelper.setProperty(group, "runExclusive", !exact && chance(0.08));
        return group;
    }

    private Object strategy() {
        return switch (random.nextInt(exact ? 1 : 0, 20)) {
            case 0 -> RealSorter.strategy("Health", level(), "BETTER", "HEALTH_0_TO_20");
            case 1, 2 -> RealSorter.strategy("UpstreamCause");
            case 3, 4, 5 -> RealSorter.strategy("BuildParameter", "LEVEL");
            case 6, 7, 8, 9 -> RealSorter.strategy("CLICause", levelOrDefault());
            case 10, 11, 12, 13, 14 -> RealSorter.strategy("UserIdCause", levelOrDefault());
            default -> RealSorter.strategy("JobProperty");
        };
    }

    /** The agent named busy never has a free executor. */
    private String label() {
        return pick("a", "a", "a || busy", "a || busy", "b");
    }

    private int level() {
        return levels == 5 ? 1 + random.nextInt(5) : pick(4, 10, 50, 90, 100);
    }

    private int levelOrDefault() {
        return chance(0.1) ? -1 : level();
    }

    private boolean chance(double likelihood) {
        return random.nextDouble() < likelihood;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
