package io.jenkins.plugins.fairlane.soak;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.matrix.AxisList;
import hudson.matrix.MatrixProject;
import hudson.matrix.TextAxis;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.model.Job;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jenkins.model.Jenkins;
import jenkins.model.ParameterizedJobMixIn;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;

/**
 * A job of the soak run. The observer knows what its builds ask for from here, and never from Fairlane.
 *
 * @param job its team and its own name, which a move of its folder leaves as they are
 * @param label of its outermost blocks
 */
record Recipe(
        String team,
        String job,
        Kind kind,
        String label,
        int load,
        boolean exclusive,
        int priority,
        int maxAgents,
        boolean preemptible,
        Neighbour neighbour,
        Wishes wishes) {
    static final List<String> TEAMS = List.of("web", "data", "mobile", "tools");

    /** The parameter that names a build. Its gates have that name, or begin with it and a slash. */
    static final String ID = "ID";

    static final int DEFAULT_PRIORITY = 3;

    static final String CLEAN_UP = "/clean-up";

    static final int BRANCHES = 3;

    /** More than StockParityTest has executors, so that some wait. */
    private static final int SHARDS = 6;

    private static final int JOBS_PER_TEAM = 12;

    static final Recipe FAN_OUT = plain("web/fan-out", Kind.PARALLEL, "linux", Wishes.NONE);

    enum Kind {
        FREESTYLE,
        BLOCK,
        PARALLEL,
        /** A block inside a block. */
        NESTED,
        /** A block that waits for a build of its team's {@link #CHILD}. */
        PARENT,
        CHILD,
        MATRIX
    }

    /** Blocks that wait for others run on Windows alone, or they could take every executor, as in stock Jenkins. */
    static List<Recipe> draw(Random random, boolean policy) {
        List<Recipe> recipes = new ArrayList<>();
        List<Kind> pipelines = List.of(Kind.BLOCK, Kind.BLOCK, Kind.PARALLEL, Kind.NESTED, Kind.PARENT);
        for (String team : TEAMS) {
            recipes.add(new Recipe(
                    team,
                    team + "/child",
                    Kind.CHILD,
                    "linux",
                    2,
                    false,
                    3,
                    BRANCHES,
                    false,
                    Neighbour.NONE,
                    Wishes.NONE));
            for (int i = 0; i < JOBS_PER_TEAM; i++) {
                Kind kind = i < pipelines.size() ? pipelines.get(i) : Kind.FREESTYLE;
                boolean outer = kind == Kind.NESTED || kind == Kind.PARENT;
                recipes.add(new Recipe(
                        team,
                        team + "/job-" + i,
                        kind,
                        outer ? "windows" : List.of("linux", "linux", "").get(random.nextInt(3)),
                        List.of(1, 1, 1, 2, 3, 6).get(random.nextInt(6)),
                        !outer && random.nextInt(12) == 0,
                        1 + random.nextInt(5),
                        kind == Kind.PARALLEL ? 1 + random.nextInt(BRANCHES) : BRANCHES,
                        !outer && random.nextBoolean(),
                        Neighbour.NONE,
                        Wishes.NONE));
            }
        }
        recipes.addAll(drawOnPods(random));
        recipes.addAll(drawBesideOtherPlugins(random));
        recipes.addAll(drawWithWishes(random, policy));
        TEAMS.forEach(team -> recipes.add(plain(team + "/machine", Kind.BLOCK, Pods.MACHINE, Wishes.NONE)));
        recipes.add(FAN_OUT);
        recipes.add(LargeBuilds.RECIPE);
        return recipes;
    }

    private static List<Recipe> drawWithWishes(Random random, boolean policy) {
        int any = Integer.MAX_VALUE;
        List<Recipe> recipes = new ArrayList<>();
        for (String team : TEAMS) {
            for (Map.Entry<Kind, Wishes> job : List.of(
                    Map.entry(
                            TEAMS.indexOf(team) == 0 ? Kind.NESTED : Kind.FREESTYLE,
                            new Wishes(1, false, any, false, false)),
                    Map.entry(
                            Kind.BLOCK,
                            new Wishes(
                                    1 + random.nextInt(Limits.FEWEST_LICENCES),
                                    random.nextBoolean(),
                                    any,
                                    false,
                                    TEAMS.indexOf(team) % 2 == 1)),
                    Map.entry(Kind.PARALLEL, new Wishes(0, true, 1, false, false)),
                    Map.entry(Kind.FREESTYLE, new Wishes(0, false, 2, true, false)))) {
                boolean outer = job.getKey() == Kind.NESTED;
                recipes.add(new Recipe(
                        team,
                        team + "/wish-" + recipes.size(),
                        job.getKey(),
                        outer ? "windows" : "",
                        1 + random.nextInt(2),
                        false,
                        1 + random.nextInt(5),
                        BRANCHES,
                        !outer && !job.getValue().givesUp() && random.nextBoolean(),
                        Neighbour.NONE,
                        policy ? job.getValue() : job.getValue().withoutResources()));
            }
        }
        return recipes;
    }

    /** For each team, jobs with a label of their own, with one that all share, and with one that may fail. */
    private static List<Recipe> drawOnPods(Random random) {
        List<Recipe> recipes = new ArrayList<>();
        for (String team : TEAMS) {
            Map.of(Kind.PARALLEL, Pods.LABEL + "-" + team, Kind.FREESTYLE, Pods.LABEL, Kind.BLOCK, Pods.FLAKY)
                    .entrySet()
                    .stream()
                    .sorted(Map.Entry.comparingByKey())
                    .forEach(job -> recipes.add(new Recipe(
                            team,
                            team + "/pod-" + job.getKey().ordinal(),
                            job.getKey(),
                            job.getValue(),
                            1 + random.nextInt(5),
                            false,
                            1 + random.nextInt(5),
                            BRANCHES,
                            random.nextBoolean(),
                            Neighbour.NONE,
                            Wishes.NONE)));
        }
        return recipes;
    }

    /** One job for each way of using another plugin. */
    static List<Recipe> drawBesideOtherPlugins(Random random) {
        List<Recipe> recipes = new ArrayList<>();
        for (Neighbour neighbour : Neighbour.all()) {
            String team = TEAMS.get(random.nextInt(TEAMS.size()));
            recipes.add(new Recipe(
                    team,
                    team + "/" + neighbour.name().toLowerCase(Locale.ROOT),
                    neighbour.kind,
                    neighbour.kind == Kind.MATRIX || random.nextBoolean() ? "" : "linux",
                    1 + random.nextInt(3),
                    false,
                    1 + random.nextInt(5),
                    1 + random.nextInt(BRANCHES),
                    random.nextInt(4) > 0,
                    neighbour,
                    Wishes.NONE));
        }
        return recipes;
    }

    /** A job with the default options. */
    static Recipe plain(String job, Kind kind, String label, Wishes wishes) {
        return new Recipe(
                job.split("/")[0],
                job,
                kind,
                label,
                1,
                false,
                DEFAULT_PRIORITY,
                BRANCHES,
                false,
                Neighbour.NONE,
                wishes);
    }

    /** What {@link #job} is for this one. */
    static String nameOf(Item job) {
        return job.getFullName().split("/")[0] + "/" + job.getName();
    }

    Job<?, ?> find() {
        return Jenkins.get().getItemByFullName(team, Folder.class).getAllItems(Job.class).stream()
                .filter(any -> nameOf(any).equals(job))
                .findFirst()
                .orElseThrow();
    }

    /** Other plugins know jobs and builds by their full names, so their jobs stay where they are. */
    boolean movable() {
        return neighbour == Neighbour.NONE;
    }

    /** Whether its builds can end while Jenkins has paused all Pipelines, and none of those then wants to go on. */
    boolean endsInQuietDown() {
        return kind == Kind.MATRIX || kind == Kind.FREESTYLE && neighbour != Neighbour.REQUIRES_RESOURCE;
    }

    void submit(String id) {
        ParameterizedJobMixIn.scheduleBuild2(find(), 0, new ParametersAction(new StringParameterValue(ID, id)));
    }

    boolean freestyle() {
        return kind == Kind.FREESTYLE || kind == Kind.CHILD;
    }

    void create(TestFarm farm) throws Exception {
        String options = "load: %d, exclusive: %b, priority: %d, maxAgents: %d, preemptible: %b"
                        .formatted(load, exclusive, priority, maxAgents, preemptible)
                + wishes.options();
        ParametersDefinitionProperty named = new ParametersDefinitionProperty(new StringParameterDefinition(ID));
        String path = movable() ? job.replace("/", "/app/") : job;
        if (freestyle()) {
            FreeStyleProject project = farm.freestyleJob(path, label, options);
            project.getBuildersList().clear();
            if (this == LargeBuilds.RECIPE) {
                project.getBuildersList().add(LargeBuilds.process());
            }
            project.getBuildersList().add(new GateBuilder("${ID}"));
            project.setConcurrentBuild(true);
            project.addProperty(named);
            neighbour.configure(project);
        } else if (kind == Kind.MATRIX) {
            MatrixProject project = farm.job(MatrixProject.class, path);
            project.setAxes(new AxisList(new TextAxis(
                    "SHARD",
                    IntStream.range(0, SHARDS).mapToObj(String::valueOf).toList())));
            project.getBuildersList().add(new GateBuilder("${ID}/${SHARD}"));
            project.addProperty(TestFarm.property(options));
            project.addProperty(named);
        } else {
            WorkflowJob pipeline = farm.pipelineJob(
                    path,
                    "String id = params.ID; withFairlane(" + options + ") { " + wishes.around(neighbour.around(body()))
                            + " }");
            pipeline.addProperty(named);
            neighbour.configure(pipeline, farm.rule());
        }
    }

    private String body() {
        return switch (kind) {
            case NESTED -> node("node { gate id }");
            case PARENT ->
                node("build job: 'child', quietPeriod: 0, parameters: [string(name: 'ID', value: id + '/child')]");
            case PARALLEL ->
                IntStream.range(0, BRANCHES)
                        .mapToObj(i -> "b" + i + ": { " + node(work("id + '/" + i + "'")) + " }")
                        .collect(Collectors.joining(", ", "parallel ", ""));
            default -> node(work("id"));
        };
    }

    private String node(String body) {
        return "node(" + (label.isEmpty() ? "null" : "'" + label + "'") + ") { " + neighbour.inside(body) + " }";
    }

    private String work(String gate) {
        String plain = "gate(" + gate + ")";
        return preemptible
                ? "try { %s } catch (e) { gate(%s + '%s'); throw e }".formatted(plain, gate, CLEAN_UP)
                : plain;
    }
}
