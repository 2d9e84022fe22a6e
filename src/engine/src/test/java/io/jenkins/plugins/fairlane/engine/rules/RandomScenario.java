package io.jenkins.plugins.fairlane.engine.rules;

import io.jenkins.plugins.fairlane.engine.policy.MachineMethod;
import io.jenkins.plugins.fairlane.engine.policy.Placement;
import io.jenkins.plugins.fairlane.engine.policy.PreemptionPolicy;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A small, crowded farm in which every setting and option is drawn at random. */
final class RandomScenario {
    private final Random random;
    private final List<Map<String, Object>> tasks = new ArrayList<>();

    private final long seed;
    private boolean limits;
    private boolean organisation;
    private boolean sized;
    private Consumer<Map<String, Object>> change = policy -> {};

    /** Some farms are so slow that tasks wait for over an hour. */
    private final int slowness;

    private RandomScenario(long seed) {
        // Neighbouring seeds give Random nearly the same first number.
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.seed = seed;
        this.slowness = seed % 5 == 0 ? 15 : 1;
    }

    static Scenario of(long seed) {
        return new RandomScenario(seed).scenario(false);
    }

    /** The same with fewer agents, and a cloud that has a cap, a total load or both. */
    static Scenario withCloud(long seed) {
        return new RandomScenario(seed).scenario(true);
    }

    /** The same with named resources, maxBuilds, preferences, limits on waiting, keepIdle, hours and bookings. */
    static Scenario withLimits(long seed) {
        RandomScenario scenario = new RandomScenario(seed);
        scenario.limits = true;
        return scenario.scenario(false);
    }

    /** The same with folders in folders, teams below a parent, and pull requests that are pushed to. */
    static Scenario ofOrganisation(long seed, boolean limits) {
        RandomScenario scenario = new RandomScenario(seed);
        scenario.organisation = true;
        scenario.limits = limits;
        return scenario.scenario(false);
    }

    /** The same with cores and memory, on agents of which some share a machine, or in a cloud with a quota. */
    static Scenario sized(long seed) {
        RandomScenario scenario = new RandomScenario(seed);
        scenario.sized = true;
        scenario.limits = seed % 4 == 0;
        return scenario.scenario(seed % 4 == 3);
    }

    /** One with limits for every other seed, without owners and with these keys in place of the drawn ones. */
    static Scenario unownedWith(long seed, Map<String, ?> keys) {
        RandomScenario scenario = new RandomScenario(seed);
        scenario.limits = seed % 2 == 0;
        scenario.change = policy -> {
            policy.putAll(keys);
            for (Object pool : (List<?>) policy.get("pools")) {
                ((Map<?, ?>) pool).keySet().removeAll(List.of("owner", "keepIdle", "hours"));
            }
        };
        return scenario.scenario(false);
    }

    private Scenario scenario(boolean cloud) {
        boolean estimates = chance(0.6);
        int priorities = pick(1, 2, 5);
        for (int build = 0, builds = 5 + random.nextInt(10); build < builds; build++) {
            addBuild(build, estimates, priorities);
        }
        List<?> agents =
                IntStream.range(0, 2 + random.nextInt(4)).mapToObj(this::agent).toList();
        Map<String, Object> policy = policy();
        change.accept(policy);
        if (!cloud) {
            return ScenarioReader.read(Map.of("policy", policy, "agents", agents, "tasks", tasks));
        }
        Map<String, Object> quota = new HashMap<>(Map.of("name", "quota", "cloud", "k8s"));
        maybe(quota, 0.6, "totalLoad", pick(10, 16));
        maybe(quota, 0.2, "owner", "red");
        if (sized) {
            quota.putAll(Map.of("cpus", pick(4, 8), "memoryMb", pick(8000, 16_000)));
        }
        policy.put("pools", List.of(quota, pool("x", "red")));
        Map<String, Object> k8s =
                Map.of("name", "k8s", "labels", "x y", "maxAgents", pick(2, 5, 50), "startSeconds", pick(0, 30));
        return ScenarioReader.read(Map.of(
                "policy",
                policy,
                "agents",
                agents.subList(0, pick(0, 0, 1, 2)),
                "clouds",
                List.of(k8s),
                "tasks",
                tasks));
    }

    private Map<String, Object> policy() {
        Map<String, Object> policy = settings(1);
        policy.put("backfill", pick("reserve", "reserve", "flexprio", "none"));
        policy.put("upperBound", pick("0", "1", "3", "20", "20%"));
        policy.put("buildOrder", pick("fair", "shortest", "shortest", "oldest"));
        // These two go by the seed, so that a seed which once found a fault still draws the same farm.
        policy.put("fairShare", seed % 4 != 1);
        if (seed % 7 == 1) {
            policy.put("buildOrder", "fifo");
        }
        policy.put("agingSeconds", pick(0, 0, 70));
        policy.put("halfLifeSeconds", pick(40, 600));
        policy.put("preemptAfterSeconds", pick(0, 10, 60));
        policy.put("restFailingAgents", chance(0.8));
        policy.put("maxPreemptions", pick(1, 3));
        policy.put("pools", List.of(pool("x", "red"), pool("y", "blue")));
        policy.put("teams", List.of(team("red"), team("blue")));
        if (sized) {
            policy.put("sizing", pick("guard", "pack"));
            maybe(policy, 0.7, "machineMethod", "");
        }
        if (organisation) {
            addOrganisation(policy);
        }
        if (limits) {
            policy.put(
                    "resources",
                    List.of(
                            Map.of("name", "licence", "total", pick(2, 3, 5)),
                            Map.of("name", "rig", "total", 1),
                            Map.of("name", "emulator", "perAgent", pick(1, 2))));
            maybe(
                    policy,
                    0.3,
                    "bookings",
                    List.of(Map.of("labels", pick("a0", "y"), "hours", pick("5-7 0 * * *", "2,9 0 * * *"))));
        }
        return policy;
    }

    private void addOrganisation(Map<String, Object> policy) {
        Map<String, Object> parent = team("purple");
        List<Map<String, Object>> teams = List.of(team("red"), team("blue"), parent);
        teams.get(0).put("parent", "purple");
        maybe(teams.get(1), 0.5, "parent", pick("purple", "red"));
        policy.put("teams", teams);
        policy.put("pools", List.of(pool("x", pick("red", "purple")), pool("y", "blue")));
        if (limits) {
            policy.put(
                    "rules",
                    List.of(
                            Map.of("jobs", "**/job1", "maxBuilds", 1, "maxBuildsPer", "TARGET"),
                            Map.of("jobs", "**/job2", "superseded", pick("cancel", "keep", "delay"))));
        }
    }

    private Map<String, Object> settings(double likelihood) {
        Map<String, Object> settings = new HashMap<>();
        maybe(settings, likelihood, "machineMethod", pick(MachineMethod.values()));
        maybe(settings, 0.7 * likelihood, "placement", pick(Placement.values()));
        maybe(settings, likelihood, "preemption", pick(PreemptionPolicy.values()));
        maybe(settings, 0.12, "allocation", "exclusive");
        return settings;
    }

    private Map<String, Object> pool(String label, String owner) {
        Map<String, Object> pool = settings(0.2);
        pool.put("name", "pool-" + label);
        pool.put("labels", label);
        maybe(pool, 0.8, "maxLoad", pick(6, 10));
        maybe(pool, 0.25, "owner", owner);
        if (limits && pool.containsKey("owner")) {
            maybe(pool, 0.7, "keepIdle", pick(1, 2));
            maybe(pool, 0.4, "hours", pick("0-3 0 * * *", "3-10 0 * * *"));
            if (organisation) {
                maybe(pool, 0.5, "lendTo", pick("red", "blue"));
            }
        }
        return pool;
    }

    private Map<String, Object> team(String name) {
        Map<String, Object> team = new HashMap<>(Map.of("name", name, "jobs", name + "/**", "weight", pick(1, 1, 2)));
        maybe(team, 0.2, "maxExecutors", pick(2, 4));
        return team;
    }

    private Map<String, Object> agent(int number) {
        Map<String, Object> agent = new HashMap<>();
        agent.put("name", "a" + number);
        agent.put("labels", pick("x", "x", "y", "x y"));
        agent.put("executors", pick(1, 2, 4, 4));
        agent.put("speed", pick(1, 1, 2));
        maybe(agent, 0.5, "idleCpus", random.nextInt(8));
        maybe(agent, 0.06, "failsAfter", 2);
        int from = random.nextInt(400);
        maybe(agent, 0.2, "offline", List.of(List.of(from, from + 1 + random.nextInt(200))));
        if (sized && chance(0.9)) {
            agent.putAll(Map.of("cpus", 4, "memoryMb", 8000, "executors", pick(2, 4, 8)));
            maybe(agent, 0.3, "machine", "shared");
        }
        return agent;
    }

    private void addBuild(int number, boolean estimates, int priorities) {
        String folder = organisation
                ? pick(
                        "red",
                        "blue",
                        "purple",
                        "solo",
                        "green",
                        "green/a",
                        "green/a",
                        "green/b",
                        "green/c/d",
                        "green/c/e")
                : pick("red", "blue", "green");
        String job = folder + "/job" + random.nextInt(3);
        Map<String, Object> build = new HashMap<>(Map.of("job", job, "build", job + "#" + number));
        build.put("submit", pick(0, random.nextInt(300), random.nextInt(300)));
        build.put("priority", 1 + random.nextInt(priorities));
        build.put("label", pick("", "x", "pool-x", "y", "x || y"));
        maybe(build, 0.7, "preemptible", true);
        maybe(build, 0.15, "maxAgents", pick(2, 3));
        maybe(build, 0.2, "minAgents", pick(0, 2));
        maybe(build, 0.1, "exclusive", true);
        if (limits) {
            addLimits(build, job);
        }
        if (organisation) {
            build.putAll(Map.of(
                    "branch",
                    "pull_request",
                    "revision",
                    pick("r1", "r2", "r3"),
                    "parameters",
                    Map.of("TARGET", pick("a", "b"))));
        }
        boolean nests = chance(organisation ? 0.4 : 0.2);
        String first = "t" + tasks.size();
        for (int branch = 0, branches = pick(1, 1, 3, 6); branch < branches; branch++) {
            Map<String, Object> task = new HashMap<>(build);
            int duration = slowness * (5 + random.nextInt(200));
            task.put("id", "t" + tasks.size());
            task.put("duration", duration);
            task.put("load", pick(1, 1, 2, 3, 5, 6, 10));
            maybe(task, estimates ? 0.9 : 0.1, "estimate", duration * pick(1.0, 1.0, 2.0, 0.25));
            maybe(task, nests && branch > 0 ? 1 : 0, "parent", pick(first, first, "t" + (tasks.size() - 1)));
            maybe(task, nests ? 0.3 : 0, "build", "downstream#" + tasks.size());
            maybe(task, 0.1, "label", "");
            if (sized) {
                addSize(task, branch % 2);
            }
            tasks.add(task);
        }
    }

    private void addSize(Map<String, Object> task, int block) {
        task.putAll(Map.of("block", "b" + block, "load", pick(1, 1, 2)));
        maybe(task, 0.8, "usedCpus", pick(0, 0.5, 2, 4));
        maybe(task, 0.9, "usedMemoryMb", pick(10, 500, 2000, 3500, 7000));
        maybe(task, 0.25, "memoryMb", pick(1000, 5000));
        maybe(task, 0.15, "cpus", pick(1, 3));
    }

    private void addLimits(Map<String, Object> build, String job) {
        maybe(
                build,
                0.6,
                "resources",
                pick(
                        "licence",
                        "licence",
                        "licence: 2",
                        "licence: 3",
                        "rig",
                        "emulator",
                        "licence, emulator",
                        "licence, rig"));
        maybe(build, job.endsWith("0") ? 1 : 0, "maxBuilds", 1);
        maybe(build, 0.2, "prefer", pick("x", "y", "a1"));
        maybe(build, 0.5, "preferSeconds", pick(20, 100));
        maybe(build, 0.15, "maxWaitSeconds", pick(30, 300));
    }

    private void maybe(Map<String, Object> entry, double likelihood, String key, Object value) {
        if (chance(likelihood)) {
            entry.put(key, value);
        }
    }

    private boolean chance(double likelihood) {
        return random.nextDouble() < likelihood;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
