package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A workload's farm with more or fewer agents, executors, slots or resources. A change that cannot be made is an {@link InvalidInputException}. */
public final class FarmChanges {
    public static final int MOST_AGENTS = 100_000;

    private static final int MOST_NAMES = 5;
    /** So many that they are not what holds tasks back under pack. */
    private static final int EXECUTORS_PER_CPU = 2;

    /** Jenkins' names for it, now and on a controller from before 2.307. */
    private static final Set<String> CONTROLLER = Set.of("built-in", "master");

    private final Scenario original;
    private final List<ScenarioAgent> agents;
    private final List<Cloud> clouds;
    private final List<String> made = new ArrayList<>();
    private final Map<String, Long> totals = new HashMap<>();

    private boolean resized;

    public FarmChanges(Scenario original) {
        this.original = original;
        this.agents = new ArrayList<>(original.agents());
        this.clouds = new ArrayList<>(original.clouds());
    }

    /**
     * @param label empty for the one whose tasks wait most
     * @param executors null for as many as the model has
     */
    public FarmChanges addAgents(int count, String label, @Nullable Integer executors) {
        if (count > MOST_AGENTS - agents.size()) {
            throw new InvalidInputException("more than " + Numbers.count(MOST_AGENTS) + " agents, which is the limit");
        }
        if (original.agents().isEmpty()) {
            return addCopies(count, inventedFor(label), executors);
        }
        ScenarioAgent model = (label.isEmpty() ? mostAwaited() : modelFor(label))
                .orElseThrow(() -> new InvalidInputException(
                        matching(original.agents(), label).findAny().isPresent()
                                ? "only the controller" + matches(label) + ", so there is no agent to copy"
                                : "no agent" + matches(label) + ", so there is none to copy"));
        return addCopies(count, model, executors);
    }

    FarmChanges addCopies(int count, ScenarioAgent model, @Nullable Integer executors) {
        Agent like = model.atTheEnd();
        Set<String> names = agents.stream().map(agent -> agent.agent().name()).collect(Collectors.toSet());
        IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> "added-" + number)
                .filter(name -> !names.contains(name))
                .limit(count)
                .forEach(name -> {
                    // A copy keeps its model's name as a label, since pools may list their members by name.
                    Set<String> labels = new HashSet<>(like.labels());
                    labels.add(name);
                    Agent copy = like.copy(name, labels, Objects.requireNonNullElse(executors, like.executors()));
                    Machine machine = like.machine();
                    agents.add(new ScenarioAgent(
                            copy.sized(like.size(), machine == null ? null : new Machine(name, machine.size())),
                            model.speed(),
                            model.overcommit(),
                            null,
                            model.idleCpus(),
                            null,
                            0,
                            List.of(),
                            List.of()));
                });
        made.add(count
                + (count == 1 ? " more agent" : " more agents")
                + (like.name().isEmpty() ? "" : " like " + like.name()));
        return this;
    }

    /** The last that match. */
    public FarmChanges removeAgents(int count, String label) {
        List<ScenarioAgent> matching = matching(agents, label).toList();
        if (matching.size() < count) {
            throw new InvalidInputException("cannot remove " + Numbers.count(count, "agent") + ", since "
                    + (label.isEmpty() ? "the farm" : Key.quote(label)) + " has " + Numbers.count(matching.size()));
        }
        List<ScenarioAgent> removed = matching.subList(matching.size() - count, matching.size());
        agents.removeAll(new HashSet<>(removed));
        made.add("without "
                + Numbers.few(
                        removed.stream().map(agent -> agent.agent().name()).toList(), MOST_NAMES));
        return this;
    }

    /** @param label empty for every agent but the controller */
    public FarmChanges setExecutors(int count, String label) {
        return setExecutors(
                count,
                namesOf(label, agent -> true, "no agent" + matches(label) + ", so none can have other executors"));
    }

    FarmChanges setExecutors(int count, Set<String> names) {
        return setExecutors(names, agent -> count, Numbers.count(count, "executor"));
    }

    /** Gives the agents whose cores are known enough executors for pack to decide what runs. */
    public FarmChanges setExecutorsToPack(String label) {
        return setExecutors(
                namesOf(
                        label,
                        agent -> sizeOf(agent, original).cpus() > 0,
                        "no agent whose CPUs are measured or stated" + matches(label)
                                + ", so pack has nothing to go by"),
                agent -> Math.max(agent.executors(), executorsToPack(sizeOf(agent, original))),
                "at least " + EXECUTORS_PER_CPU + " executors for each CPU");
    }

    private FarmChanges setExecutors(Set<String> names, ToIntFunction<Agent> count, String words) {
        // No executors stand for an agent that has been deleted.
        agents.replaceAll(each -> names.contains(each.agent().name())
                ? each.setUp(agent -> agent.executors() == 0
                        ? agent
                        : agent.copy(agent.name(), agent.labels(), count.applyAsInt(agent)))
                : each);
        made.add(words + " on " + Numbers.few(names.stream().sorted().toList(), MOST_NAMES));
        resized = true;
        return this;
    }

    private Set<String> namesOf(String label, Predicate<Agent> suitable, String refusal) {
        Set<String> names = matching(agents, label)
                .map(ScenarioAgent::atTheEnd)
                .filter(agent -> suitable.test(agent) && !(label.isEmpty() && isController(agent)))
                .map(Agent::name)
                .collect(Collectors.toSet());
        if (names.isEmpty()) {
            throw new InvalidInputException(refusal);
        }
        return names;
    }

    static int executorsToPack(Size size) {
        return (int) Math.ceil(EXECUTORS_PER_CPU * size.cpus());
    }

    /** What it states, else its pool, else what has been measured. */
    static Size sizeOf(Agent agent, Scenario scenario) {
        return Host.of(0, agent, null, new Timetable(scenario.policy(), scenario.start(), 0))
                .size();
    }

    /** @param name empty for every cloud */
    public FarmChanges setCap(int count, String name) {
        Predicate<Cloud> named = cloud -> name.isEmpty() || cloud.name().equals(name);
        if (clouds.stream().noneMatch(named)) {
            throw new InvalidInputException(
                    clouds.isEmpty()
                            ? "the workload has no clouds"
                            : "the clouds are "
                                    + clouds.stream().map(Cloud::name).collect(Collectors.joining(", ")));
        }
        clouds.replaceAll(cloud -> named.test(cloud) ? cloud.withMaxAgents(count) : cloud);
        made.add("a cap of " + count + (name.isEmpty() ? "" : " for " + name));
        return this;
    }

    public FarmChanges setTotal(String resource, long total) {
        if (!original.otherPlugins().limits().resources().declares(resource)) {
            original.policy().resources().requireKnown(new Amounts(Map.of(resource, total)));
        }
        totals.put(resource, total);
        made.add(total + " of " + resource);
        return this;
    }

    public boolean isEmpty() {
        return made.isEmpty();
    }

    /** Names the agents that were copied or removed. */
    public String note() {
        long unknown = original.tasks().stream()
                .filter(task -> task.used().isNextToNothing())
                .count();
        return "The changed farm: " + String.join("; ", made) + "."
                + (resized && unknown > 0
                        ? " Nobody knows what " + Numbers.count(unknown) + " of the "
                                + Numbers.count(original.tasks().size(), "task")
                                + " use of CPU and memory. Replays let them use next to nothing, so more executors look better than they are."
                        : "");
    }

    public Scenario scenario() {
        return applyTo(original);
    }

    /** @param other the same workload under any policy */
    Scenario applyTo(Scenario other) {
        Scenario changed = other.with(List.copyOf(agents), List.copyOf(clouds), other.tasks());
        for (Map.Entry<String, Long> total : totals.entrySet()) {
            changed = changed.withTotal(total.getKey(), total.getValue());
        }
        return changed;
    }

    /** The first agent that matches as it last was, and has not been deleted. Nobody can buy a second controller. */
    Optional<ScenarioAgent> modelFor(String label) {
        return matching(original.agents(), label)
                .filter(agent -> !isController(agent.agent()))
                .findFirst();
    }

    static boolean isController(Agent agent) {
        return CONTROLLER.contains(agent.name());
    }

    /** For the label whose tasks wait most; where nothing is known to wait, for the one with the most tasks. */
    private Optional<ScenarioAgent> mostAwaited() {
        Map<String, DoubleSummaryStatistics> waits = new TreeMap<>();
        original.tasks().forEach(task -> waits.computeIfAbsent(task.label(), first -> new DoubleSummaryStatistics()));
        if (waits.size() > 1) {
            Schedule.recordedIn(original)
                    .orElseGet(() -> Contender.of("", Role.AS_IS, original).run(finished -> {}))
                    .waits()
                    .forEach(wait -> waits.get(wait.getKey().label()).accept(wait.getValue()));
        }
        return waits.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.comparingDouble(DoubleSummaryStatistics::getSum)
                        .thenComparingLong(DoubleSummaryStatistics::getCount)
                        .reversed()))
                .map(label -> modelFor(label.getKey()))
                .filter(Optional::isPresent)
                .findFirst()
                .orElseGet(() -> modelFor(""));
    }

    /** For a workload without agents. */
    private ScenarioAgent inventedFor(String label) {
        Stream<String> expressions = label.isEmpty()
                ? original.tasks().stream().map(ScenarioTask::label).distinct()
                : Stream.of(label);
        return ScenarioAgent.plain(
                new Agent("", expressions.flatMap(LabelExpression::names).collect(Collectors.toSet()), 1, null, false));
    }

    private static String matches(String label) {
        return label.isEmpty() ? " is there" : " matches " + Key.quote(label);
    }

    private Stream<ScenarioAgent> matching(List<ScenarioAgent> among, String label) {
        Predicate<Set<String>> expression = LabelExpression.parse(label);
        return among.stream()
                .filter(agent -> agent.atTheEnd().executors() > 0
                        && expression.test(agent.atTheEnd().labelsUnder(original.policy())));
    }
}
