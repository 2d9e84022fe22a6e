package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.HoldReason;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Which of its label's clouds may be asked for a task's agent, and why the task gets none. */
public record CloudAccess(Farm farm, Provisioning provisioning) {

    /**
     * Whether the slot that a victim frees, on a one-shot agent of the taker's label, is sure to get the taker an agent.
     * That is the way where the cloud has no room for a reason of its own, such as a template's cap.
     */
    public boolean wouldServe(Host host, Task victim, Task taker) {
        Cloud cloud = host.requireCloud();

        return Provisioning.Denial.NO_ROOM.equals(provisioning.denial(cloud, taker.label()))
                && (victim.load() >= taker.load() || farm.cloud(cloud).host().maxLoad() == Policy.UNLIMITED)
                && requestsOf(victim).max(requestsOf(taker)).equals(requestsOf(victim));
    }

    /** Whether its label's latest agent did not come online, so that nobody is to be stopped for another. */
    public boolean isFailing(Task task, LabelAgents label) {
        for (Host cloud : label.clouds()) {
            String name = cloud.requireCloud().name();
            if (provisioning.failing().contains(new Provisioning.Offer(name, task.label()))) {
                return true;
            }
        }
        return false;
    }

    /** Those of its label's clouds whose agents the task could use, if they had room. */
    public List<Host> suiting(Task task) {
        Shape shape = farm.shape(task);
        return shape.labelAgents().clouds().stream()
                .filter(cloud -> shape.suits(cloud) && whyNever(task, cloud) == null && whyOnHold(task, cloud) == null)
                .toList();
    }

    /** Its quota too. */
    public boolean fitsTotalLoad(Task task, Host cloud) {
        Resources used = farm.agent(cloud).used(farm.nesting().isNested(task));
        return used.fitsLoad(task, cloud.maxLoad())
                && used.shortageOf(requestsOf(task), cloud.size()) == Resources.Shortage.NONE;
    }

    /** Counts a waiting task against the cloud's totalLoad and its quota, as if it ran there. */
    public void countLoad(Task task, Cloud cloud) {
        farm.cloud(cloud).countRequests(new Booked(requestsOf(task), 0, 0, true), 1);
        farm.cloud(cloud).countAgents(0, task.load());
    }

    /** What the task would take of a cloud's quota. */
    Size requestsOf(Task task) {
        if (farm.fleet().clouds().isEmpty()) {
            return Size.NONE;
        }
        // Labels that share a state may differ in this.
        LabelAgents own = farm.snapshot().agentsOf(task);
        return own.isUnderQuota() ? own.requestsOf(task) : Size.NONE;
    }

    /** A cloud may keep agents that it has stopped, and does not count those against its cap. */
    void takeSlot(Host host) {
        Cloud cloud = host.cloud();
        if (cloud != null
                && !provisioning.leaving().contains(host.name())
                && (host.oneShot()
                        || farm.agent(host).online()
                        || farm.agent(host).launch() != null)) {
            farm.cloud(cloud).countAgents(1, 0);
        }
    }

    /** Lets the cloud that brought an agent know of a task that has come or gone there. */
    void mirror(Occupant occupant, AgentState agent, BiConsumer<AgentState, Occupant> change, int sign) {
        Cloud cloud = agent.host().cloud();
        if (cloud == null || agent.host().isCloud()) {
            return;
        }
        AgentState slots = farm.cloud(cloud);
        if (agent.host().isSlot()) {
            // The task takes over the slot that its agent held.
            change.accept(slots, occupant);
            slots.countAgents(-sign, 0);
        } else {
            slots.countRequests(agent.host().booksRequests() ? occupant.booked() : Booked.NOTHING, sign);
            slots.countAgents(0, sign * occupant.load());
        }
    }

    /** The agents that refuse the task, and the clouds that are closed to it. */
    Set<String> refusing(Task task, LabelAgents label) {
        Set<String> refusing = farm.snapshot().refusing(task);
        for (Host cloud : label.clouds()) {
            if (label.isLeftToJenkins() || whyClosed(task, cloud) != null) {
                refusing = new HashSet<>(refusing);
                refusing.add(cloud.name());
            }
        }
        return refusing;
    }

    /** For a task that fits none of its clouds: the most hopeful of their reasons. */
    Reason whyNot(Task task, Shape shape) {
        Reason best = null;
        LabelAgents label = shape.labelAgents();
        for (Host cloud : label.clouds()) {
            if (!shape.suits(cloud)) {
                continue;
            }
            Reason closed = whyClosed(task, cloud);
            Reason reason = closed == null ? whyFull(task, shape, cloud) : closed;
            if (closed == null && label.isLeftToJenkins() && hasRoom(task, cloud)) {
                return Reason.newAgent(task.label());
            }
            if (reason.obstacle() == Obstacle.IN_LINE && !label.isLeftToJenkins()) {
                return reason;
            }
            best = best == null || best.obstacle().hopeless() ? reason : best;
        }
        return Objects.requireNonNull(best).obstacle().hopeless()
                        && !shape.whyNot(task).obstacle().hopeless()
                ? shape.whyNot(task)
                : best;
    }

    private boolean hasRoom(Task task, Host cloud) {
        return farm.agent(cloud).idleExecutors() > 0 && fitsTotalLoad(task, cloud);
    }

    private @Nullable Reason whyNever(Task task, Host host) {
        Cloud cloud = host.requireCloud();
        if (task.load() > host.maxLoad()) {
            String template = "can never fit: it needs load %s, but cloud %s has totalLoad %s";
            return CloudReason.tooLarge(cloud, template, task.load(), cloud.name(), host.maxLoad());
        }
        Size requests = requestsOf(task);
        Resources.Shortage beyond = new Resources().shortageOf(requests, host.size());
        if (beyond != Resources.Shortage.NONE) {
            String template = "can never fit: it requests %s, but cloud %s has a quota of %s";
            return CloudReason.tooLarge(
                    cloud, template, amount(requests, beyond), cloud.name(), amount(host.size(), beyond));
        }
        Agent sample = provisioning.samples().get(task.label());
        if (sample != null
                && cloud.name().equals(sample.cloud())
                && !Resources.isLargeEnough(
                        Host.of(0, sample, cloud, farm.fleet().timetable()), task)) {
            String template = "can never fit: it is too large for the %ss that cloud %s brings for its label";
            return CloudReason.tooLarge(cloud, template, cloud.agentWord(), cloud.name());
        }
        return null;
    }

    /** The agent would be closed as soon as it came. */
    private @Nullable Reason whyOnHold(Task task, Host cloud) {
        Hold last = Hold.lastToEnd(
                farm.fleet().timetable().holdsInForce(),
                hold -> hold.closesAllOf(task.label())
                        || hold.closes(farm.snapshot().labelsBroughtBy(cloud, task)));
        return last == null ? null : new HoldReason(last, true);
    }

    private @Nullable Reason whyClosed(Task task, Host host) {
        Reason never = whyNever(task, host);
        if (never != null) {
            return never;
        }
        Reason hold = whyOnHold(task, host);
        if (hold != null) {
            return hold;
        }
        Cloud cloud = host.requireCloud();
        for (String agent : farm.snapshot().refusing(task)) {
            if (agent.equals(host.name()) || standsEmpty(agent, cloud)) {
                return Reason.REFUSED;
            }
        }
        Provisioning.Denial denial = provisioning.denial(cloud, task.label());
        if (denial == null) {
            return null;
        }
        return denial.failures() > 0
                ? CloudReason.failing(cloud, denial.failures())
                : CloudReason.full(cloud, "which has no room for its label");
    }

    /** What is refused on an empty agent would be refused on a second one. */
    private boolean standsEmpty(String name, Cloud cloud) {
        AgentState agent = farm.agent(name);
        return agent != null
                && cloud.equals(agent.host().cloud())
                && agent.online()
                && agent.occupants().isEmpty();
    }

    private Reason whyFull(Task task, Shape shape, Host host) {
        Cloud cloud = host.requireCloud();
        AgentState slots = farm.agent(host);
        String owner = host.pool().owner();
        Resources.Shortage shortage = slots.shortageFor(shape, host.limits());
        if (owner != null && !shape.limitsOn(slots).equals(host.limits()) && shortage == Resources.Shortage.NONE) {
            return CloudReason.full(cloud, "whose free slots are kept for team " + owner);
        }

        if (shortage == Resources.Shortage.MEMORY || shortage == Resources.Shortage.CPUS) {
            return CloudReason.full(
                    cloud, amount(slots.booked(), shortage) + " of " + amount(host.size(), shortage) + " in use");
        }
        String use = slots.idleExecutors() > 0 && slots.load() + task.load() > host.maxLoad()
                ? "load " + slots.load() + " of " + host.maxLoad()
                : slots.busyExecutors() + (host.executors() == Policy.UNLIMITED ? "" : " of " + host.executors());
        return CloudReason.full(cloud, use + " in use");
    }

    private static String amount(Size size, Resources.Shortage kind) {
        return kind == Resources.Shortage.MEMORY ? size.memoryMb() + " MB" : Keys.plain(size.cpus()) + " CPUs";
    }
}
