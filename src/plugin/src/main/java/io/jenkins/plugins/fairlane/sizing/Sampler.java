package io.jenkins.plugins.fairlane.sizing;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.PeriodicWork;
import hudson.model.TaskListener;
import hudson.slaves.ComputerListener;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Chore;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Sizing;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.fleet.Measuring;
import io.jenkins.plugins.fairlane.fleet.Readings;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Calls all agents once a period, and new ones at once, and publishes their answers together. */
@Extension
@Restricted(NoExternalUse.class)
public final class Sampler implements ScheduleListener {
    private static final Duration PERIOD = Duration.ofSeconds(5);

    private final Map<String, AgentLink> links = new ConcurrentHashMap<>();
    private final Chore sampling = new Chore(Hook.SAMPLING, () -> callAgents(false));
    private final Chore greeting = new Chore(Hook.SAMPLING, () -> callAgents(true));

    /** Of the latest pass; null in mode off. */
    private volatile @Nullable Fleet fleet;

    public static Sampler get() {
        return ExtensionList.lookupSingleton(Sampler.class);
    }

    /** In the background. */
    public void sampleAll() {
        if (fleet != null) {
            sampling.request();
            RunningBlocks.get().findUnmeasured();
        }
    }

    @Override
    public void passed(PassReport report) {
        if (report.snapshot().fleet() != fleet) {
            fleet = report.snapshot().fleet();
            greet();
        }
    }

    @Override
    public void ended(Ticket ticket, Running run, Outcome outcome, double time) {
        Optional.ofNullable(links.get(run.agent())).ifPresent(link -> link.forget(ticket));
    }

    @Override
    public void switchedOff() {
        fleet = null;
        greet();
    }

    /** Null if it has never been looked at. */
    @Nullable
    AgentLink known(String agent) {
        return links.get(agent);
    }

    /** Brought up to date, since a task may start before the agent has been greeted. */
    AgentLink linkTo(Computer computer) {
        String agent = AgentNames.of(computer);
        AgentLink link = links.computeIfAbsent(agent, absent -> new AgentLink());
        // Otherwise a thread that has read the old channel could bring it back.
        synchronized (link) {
            Fleet current = fleet;
            Host host = current == null ? null : current.host(agent);
            boolean works = host != null && host.executors() > 0;
            link.update(
                    computer.getChannel(),
                    works && host.pool().sizing() != Sizing.OFF,
                    works && current.policy().choosesByCpu());
        }
        return link;
    }

    private void greet() {
        greeting.request();
    }

    private void callAgents(boolean onlyNew) throws InterruptedException {
        Set<String> gone = new HashSet<>(links.keySet());
        List<Call> calls = new ArrayList<>();
        for (Computer computer : Jenkins.get().getComputers()) {
            // A computer can outlast its agent.
            if (computer.getNode() == null) {
                continue;
            }
            gone.remove(AgentNames.of(computer));
            AgentLink link = linkTo(computer);
            Call call = onlyNew ? link.greet() : link.sample();
            if (call != null) {
                call.awaitWritten();
                calls.add(call);
            }
        }
        links.keySet().removeAll(gone);
        for (Call call : calls) {
            call.await();
        }
        // New samples make the next pass plan again.
        publish(!onlyNew || !calls.isEmpty());
    }

    private synchronized void publish(boolean withSamples) throws InterruptedException {
        Map<String, Measuring> states = new HashMap<>();
        Map<String, Machine> machines = new HashMap<>();
        Map<String, AgentSample> samples = new HashMap<>();
        for (Map.Entry<String, AgentLink> entry : links.entrySet()) {
            String agent = entry.getKey();
            AgentLink link = entry.getValue();
            link.collect();
            states.put(agent, link.state());
            Optional.ofNullable(link.machine()).ifPresent(machine -> machines.put(agent, machine));
            Optional.ofNullable(link.latestSample()).ifPresent(sample -> samples.put(agent, sample));
        }
        if (withSamples) {
            Readings.get().publish(samples, SchedulerClock.get().now());
        }
        Readings.get().publish(states, machines);
    }

    @Extension
    public static final class Periodically extends PeriodicWork {
        @Override
        public long getRecurrencePeriod() {
            return PERIOD.toMillis();
        }

        @Override
        protected void doRun() {
            get().sampleAll();
        }
    }

    /** An agent that connects changes no fleet. */
    @Extension
    public static final class OfAgents extends ComputerListener {
        @Override
        public void onOnline(Computer computer, TaskListener listener) {
            if (Scheduler.get().report() != null) {
                Hook.SAMPLING.run(get()::greet);
            }
        }
    }
}
