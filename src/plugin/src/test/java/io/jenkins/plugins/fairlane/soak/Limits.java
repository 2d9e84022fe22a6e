package io.jenkins.plugins.fairlane.soak;

import hudson.model.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A policy of the soak run, in the observer's own spec.
 *
 * @param caps maxExecutors by team, for those that have one
 * @param maxLoads by an agent's label
 * @param keepIdle of the Windows pool, which is the first team's in the first half of each hour
 * @param tuning settings that change who goes first and where, but no limit
 */
record Limits(
        Map<String, Integer> caps,
        Map<String, Integer> maxLoads,
        boolean windowsExclusive,
        boolean aging,
        int licences,
        int keepIdle,
        Map<String, Object> tuning) {
    static final int FEWEST_LICENCES = 3;

    private static final String UNNAMED = "";

    /** It is booked from 10 to 20 past each hour. */
    private static final String BOOKED_AGENT = "linux-1";

    /** No policy at all. Jobs' own options still hold. */
    static final Limits NONE = new Limits(
            Map.of(), Map.of("linux", Integer.MAX_VALUE, "windows", Integer.MAX_VALUE), false, false, 0, 0, Map.of());

    static Limits draw(Random random) {
        Map<String, Integer> caps = new TreeMap<>();
        for (String team : Recipe.TEAMS) {
            if (random.nextBoolean()) {
                caps.put(team, 3 + random.nextInt(8));
            }
        }
        return new Limits(
                caps,
                Map.of("linux", 6 + random.nextInt(6), "windows", 6 + random.nextInt(6)),
                random.nextInt(4) == 0,
                random.nextInt(3) == 0,
                FEWEST_LICENCES + random.nextInt(3),
                random.nextInt(3),
                Map.of(
                        "backfill", oneOf(random, "reserve", "reserve", "flexprio"),
                        "upperBound", oneOf(random, "2", "20", "10%"),
                        "buildOrder", oneOf(random, "shortest", "fair", "oldest"),
                        "placement", oneOf(random, "deep", "wide", UNNAMED, UNNAMED),
                        "machineMethod", oneOf(random, "expected_wait", "roundrobin", "job_load", "cpu"),
                        "preemption", oneOf(random, "never", "always", "priority", "priority")));
    }

    boolean isPolicy() {
        return this != NONE;
    }

    boolean preempts() {
        return !"never".equals(tuning.getOrDefault("preemption", "never"));
    }

    boolean books(Node agent) {
        return isPolicy() && BOOKED_AGENT.equals(agent.getNodeName());
    }

    /** Unless a placement is named, a build's tasks are gathered on agents that have a maxLoad, and else spread. */
    boolean gathers() {
        Object placement = tuning.getOrDefault("placement", UNNAMED);
        return UNNAMED.equals(placement) ? isPolicy() : "deep".equals(placement);
    }

    Map<String, Object> toSettings() {
        Map<String, Object> settings = new HashMap<>(tuning);
        settings.values().remove(UNNAMED);
        if (aging) {
            settings.put("agingSeconds", 120);
        }
        settings.put("preemptAfterSeconds", 20);
        settings.put(
                "resources",
                List.of(Map.of("name", "licence", "total", licences), Map.of("name", "emulator", "perAgent", 1)));
        settings.put("bookings", List.of(Map.of("labels", BOOKED_AGENT, "hours", "TZ=UTC 10-19 * * * *")));
        settings.put("teams", Recipe.TEAMS.stream().map(this::team).toList());
        settings.put(
                "pools",
                List.of(
                        Map.of("name", "linux-pool", "labels", "linux", "maxLoad", maxLoads.get("linux")),
                        Map.of(
                                "name",
                                "windows-pool",
                                "labels",
                                "windows",
                                "maxLoad",
                                maxLoads.get("windows"),
                                "owner",
                                Recipe.TEAMS.get(0),
                                "keepIdle",
                                keepIdle,
                                "hours",
                                "TZ=UTC 0-29 * * * *",
                                "allocation",
                                windowsExclusive ? "exclusive" : "shared"),
                        Pods.pool()));
        return settings;
    }

    /** The cap that one more task would exceed, or null. */
    String capOn(Work work, List<Seat> seats) {
        Recipe recipe = work.recipe();
        if (count(seats, other -> other.build().equals(work.build())) >= recipe.maxAgents()) {
            return "maxAgents";
        }
        Set<String> builds = seats.stream()
                .map(Seat::work)
                .filter(other -> other.recipe() == recipe)
                .map(Work::build)
                .collect(Collectors.toSet());
        if (!builds.contains(work.build()) && builds.size() >= recipe.wishes().maxBuilds()) {
            return "maxBuilds";
        }
        long ofTeam = count(seats, other -> other.recipe().team().equals(recipe.team()));
        return ofTeam >= caps.getOrDefault(recipe.team(), Integer.MAX_VALUE) ? "maxExecutors" : null;
    }

    /** The limit that the task would exceed on this agent, or null. */
    String limitOn(Node agent, Work work, List<Seat> seats) {
        if (Pods.needsMachine(work)) {
            return null;
        }
        if (Pods.serves(work)) {
            int load = seats.stream()
                    .map(Seat::work)
                    .filter(Pods::serves)
                    .mapToInt(other -> other.recipe().load())
                    .sum();
            return isPolicy() && load + work.recipe().load() > Pods.TOTAL_LOAD ? "totalLoad" : null;
        }
        List<Work> there = seats.stream()
                .filter(seat -> seat.agent().equals(agent.getNodeName()))
                .map(Seat::work)
                .toList();
        String named = resourceOrBooking(agent, work, seats, there);
        if (named != null) {
            return named;
        }
        if (LargeBuilds.overfills(work, there)) {
            return "the memory";
        }
        int load = there.stream().mapToInt(other -> other.recipe().load()).sum();
        if (load + work.recipe().load() > maxLoads.get(agent.getLabelString())) {
            return "maxLoad";
        }
        boolean alone = windowsExclusive && "windows".equals(agent.getLabelString())
                || work.recipe().exclusive()
                || there.stream().anyMatch(other -> other.recipe().exclusive());
        return alone && there.stream().anyMatch(other -> !other.build().equals(work.build())) ? "exclusivity" : null;
    }

    private String resourceOrBooking(Node agent, Work work, List<Seat> seats, List<Work> there) {
        Wishes wishes = work.recipe().wishes();
        if (wishes.licences() > 0 && !work.nested(seats) && licencesOf(seats) + wishes.licences() > licences) {
            return "the licences";
        }
        if (wishes.emulator()
                && there.stream().anyMatch(other -> other.recipe().wishes().emulator())) {
            return "the emulators";
        }
        return books(agent) && minute() / 10 == 1 ? "a booking" : null;
    }

    /** Whether the task would borrow this agent while executors are kept idle. */
    boolean keepsIdleFrom(Node agent, Work work) {
        return keepIdle > 0
                && minute() < 30
                && "windows".equals(agent.getLabelString())
                && !work.recipe().team().equals(Recipe.TEAMS.get(0));
    }

    /** The executors of these Windows agents on which their owner could start a task at once. */
    int idleForOwner(List<Node> agents, List<Seat> seats) {
        int idle = 0;
        for (Node agent : agents.stream()
                .filter(any -> "windows".equals(any.getLabelString()))
                .toList()) {
            List<Recipe> there = seats.stream()
                    .filter(seat -> seat.agent().equals(agent.getNodeName()))
                    .map(seat -> seat.work().recipe())
                    .toList();
            if (there.stream().noneMatch(recipe -> windowsExclusive || recipe.exclusive())) {
                idle += Math.max(
                        0,
                        Math.min(
                                agent.getNumExecutors() - there.size(),
                                maxLoads.get("windows")
                                        - there.stream().mapToInt(Recipe::load).sum()));
            }
        }
        return idle;
    }

    /** A block and the one nested in it share theirs. */
    private static int licencesOf(List<Seat> seats) {
        Map<String, Integer> byBuild = new HashMap<>();
        seats.forEach(seat ->
                byBuild.put(seat.work().build(), seat.work().recipe().wishes().licences()));
        return byBuild.values().stream().mapToInt(amount -> amount).sum();
    }

    private static int minute() {
        return (int) (Observer.wallTime() / 60 % 60);
    }

    private Map<String, Object> team(String name) {
        Map<String, Object> team = new HashMap<>(Map.of("name", name, "jobs", name + "/**", "weight", name.length()));
        Optional.ofNullable(caps.get(name)).ifPresent(cap -> team.put("maxExecutors", cap));
        return team;
    }

    private static long count(List<Seat> seats, Predicate<Work> which) {
        return seats.stream().map(Seat::work).filter(which).count();
    }

    private static String oneOf(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
