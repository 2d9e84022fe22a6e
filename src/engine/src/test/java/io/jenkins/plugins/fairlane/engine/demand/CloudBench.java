package io.jenkins.plugins.fairlane.engine.demand;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import io.jenkins.plugins.fairlane.engine.status.ExpectedStart;
import io.jenkins.plugins.fairlane.engine.status.Forecast;
import io.jenkins.plugins.fairlane.engine.status.Stalls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A controller with one cloud of one-shot agents, which plans and orders after every event as the plugin does. */
final class CloudBench {
    private static final String CLOUD = "k8s";

    /** The label of every agent ordered so far. */
    final List<String> ordered = new ArrayList<>();

    /** Whether the cloud has room for a label, beyond its declared cap. */
    Predicate<String> hasRoom = label -> true;

    /** Whether an agent that has been ordered stays, or vanishes at once as under a quota. */
    Predicate<String> admits = label -> true;

    private final Policy policy;
    private final int cap;
    private final Tasks maker;
    private final Memory memory = new Memory();
    private final Set<String> labels = new HashSet<>();
    private final Map<String, String> labelsByAgent = new LinkedHashMap<>();
    private final Set<String> offline = new HashSet<>();
    private final List<Task> waiting = new ArrayList<>();
    private final List<Running> running = new ArrayList<>();
    private CloudAgents agents = new CloudAgents();
    private Orders orders = new Orders(agents);
    private Snapshot snapshot;
    private Plan plan;
    private double now;

    CloudBench(int cap, Map<String, ?> settings) {
        this.cap = cap;
        this.policy = PolicyReader.read(settings);
        this.maker = new Tasks(policy);
        settle();
    }

    Task queue(String job, String label, Map<String, ?> options) {
        Task task = maker.next(job, "", label, null, options);
        labels.add(label);
        waiting.add(task.submittedAt(now, task.build()));
        settle();
        return task;
    }

    /** Brings the label's starting agents online. */
    void connect(String label) {
        offline.removeIf(agent -> label.equals(labelsByAgent.get(agent)));
        settle();
    }

    /** Ends a job's task, or lets it give way, and leaves its agent to be deleted. */
    String end(String job, Outcome outcome) {
        Running run = running.stream()
                .filter(one -> one.task().job().equals(job))
                .findFirst()
                .orElseThrow();
        running.remove(run);
        offline.add(run.agent());
        memory.ended(run, snapshot.fleet().host(run.agent()), outcome, now);
        if (outcome.runsAgain()) {
            waiting.add(run.task().afterPreemption());
            waiting.sort(Task.BY_SUBMISSION);
        }
        settle();
        return run.agent();
    }

    void finish(String job) {
        delete(end(job, Outcome.DONE));
    }

    void delete(String agent) {
        labelsByAgent.remove(agent);
        orders.deleted(agent, now);
        settle();
    }

    void cancel(String job) {
        waiting.removeIf(task -> task.job().equals(job));
        settle();
    }

    void restart() {
        agents = new CloudAgents();
        orders = new Orders(agents);
        settle();
    }

    /** Makes a pass only where the engine has asked for one. */
    void advance(double seconds) {
        double end = now + seconds;
        for (double next = nextPassAt(); next <= end; next = nextPassAt()) {
            now = next;
            settle();
        }
        now = end;
    }

    List<String> runningJobs() {
        return running.stream().map(run -> run.task().job()).toList();
    }

    int waiting() {
        return waiting.size();
    }

    /** As the cloud's idle timeout does. */
    void deleteIdle() {
        for (String agent : List.copyOf(labelsByAgent.keySet())) {
            if (!offline.contains(agent)
                    && running.stream().noneMatch(run -> run.agent().equals(agent))) {
                delete(agent);
            }
        }
    }

    long agentsOf(String label) {
        return labelsByAgent.values().stream().filter(label::equals).count();
    }

    String why(String job) {
        return plan.waits().stream()
                .filter(wait -> wait.task().job().equals(job))
                .findFirst()
                .orElseThrow()
                .reason()
                .wording();
    }

    List<String> victims() {
        return running.stream()
                .filter(run -> memory.evictions().containsKey(run.task().id()))
                .map(run -> run.task().job())
                .toList();
    }

    Stalls stalls() {
        return new Stalls(snapshot, plan, Set.of());
    }

    List<ExpectedStart> forecast() {
        return new Forecast(snapshot, Memory.restore(memory.save()), stalls(), Forecast.WORK).queue();
    }

    private double nextPassAt() {
        return Math.min(plan.periodEndsAt(), orders.nextChange(now));
    }

    private void settle() {
        boolean changed = true;
        for (int pass = 0; changed; pass++) {
            assertThat(pass).as("passes at one instant").isLessThan(100);
            snapshot = agents.observe(Bench.snapshotOf(
                    now,
                    Phase.NORMAL,
                    fleet(),
                    Set.copyOf(offline),
                    Map.of(),
                    List.copyOf(running),
                    List.copyOf(waiting),
                    Map.of()));
            plan = Pass.planWithPlaces(snapshot, memory);
            for (Start start : plan.starts()) {
                waiting.remove(start.task());
                memory.started(start, now);
                running.add(new Running(start.task(), start.host().name(), now));
            }
            plan.preemptions().forEach(preemption -> memory.preempted(preemption, now));
            memory.adopt(plan);
            changed = agents.adopt(plan)
                    | !plan.starts().isEmpty()
                    | !plan.preemptions().isEmpty();
            orders.adopt(snapshot, plan);
            for (Orders.Request request = orders.next(CLOUD, now); request != null; request = orders.next(CLOUD, now)) {
                answer(request);
                changed = true;
            }
        }
    }

    private void answer(Orders.Request request) {
        String label = request.offer().label();
        List<String> promised = new ArrayList<>();
        for (int i = 0; i < request.orders().size() && labelsByAgent.size() < cap && hasRoom.test(label); i++) {
            ordered.add(label);
            String agent = "pod" + ordered.size();
            promised.add(agent);
            labelsByAgent.put(agent, label);
            offline.add(agent);
        }
        orders.answered(request, promised, now).forEach(order -> memory.started(order, now));
        for (String agent : promised) {
            if (!admits.test(label)) {
                labelsByAgent.remove(agent);
                orders.deleted(agent, now);
            }
        }
    }

    private Fleet fleet() {
        assertThat(agents.placeholders(labelsByAgent::containsKey)).isEmpty();
        List<Agent> pods = labelsByAgent.keySet().stream()
                .map(name -> new Agent(name, Set.of(name), 1, null, Amounts.NONE, true, CLOUD))
                .toList();
        Map<String, LabelMatch> matches = new HashMap<>();
        for (String label : labels) {
            List<String> own = labelsByAgent.keySet().stream()
                    .filter(agent -> label.equals(labelsByAgent.get(agent)))
                    .toList();
            matches.put(label, new LabelMatch(own, List.of(CLOUD)));
        }
        return new Fleet(
                new Timetable(policy, Timetable.ANY_MONDAY, 0),
                pods,
                List.of(new Cloud(CLOUD, Set.of(), cap, agents.startSeconds(CLOUD), true, false)),
                matches);
    }
}
