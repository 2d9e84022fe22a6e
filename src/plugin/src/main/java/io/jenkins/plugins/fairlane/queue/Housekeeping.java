package io.jenkins.plugins.fairlane.queue;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.init.Terminator;
import hudson.model.Job;
import hudson.model.LoadBalancer;
import hudson.model.PeriodicWork;
import hudson.model.Queue;
import hudson.model.queue.QueueSorter;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.ticket.Resumption;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Installs Fairlane in the queue, keeps its memory on disk, and drops from it what no longer exists. */
@Extension
@Restricted(NoExternalUse.class)
public final class Housekeeping extends PeriodicWork {
    private final HistoryFile file = new HistoryFile(Jenkins.get().getRootDir().toPath());
    private volatile @Nullable LoadBalancer balancer;

    public static Housekeeping get() {
        return ExtensionList.lookupSingleton(Housekeeping.class);
    }

    @Initializer(after = InitMilestone.JOB_CONFIG_ADAPTED, fatal = false)
    public static void install() {
        Queue queue = Jenkins.get().getQueue();
        QueueHooks hooks = QueueHooks.get();
        Housekeeping housekeeping = get();
        try {
            Scheduler.get().restore(housekeeping.file.load());
            Resumption.get().begin();
            queue.setLoadBalancer(new PlanBalancer(hooks, queue.getLoadBalancer()));
            LoadBalancer own = queue.getLoadBalancer();
            housekeeping.balancer = own;
            Overlaps.balancers(own);
            // Core does this at the same milestone, and only while the slot is empty.
            QueueSorter.installDefaultQueueSorter();
        } finally {
            // A pass that began without the sorter and found it installed would let everything through unplanned.
            Queue.withLock(() -> hooks.takeSorterSlot(queue));
            queue.scheduleMaintenance();
        }
    }

    @Terminator
    public static void saveBeforeShutdown() {
        get().save();
    }

    @Override
    public long getRecurrencePeriod() {
        return MIN;
    }

    @Override
    public void doRun() {
        LoadBalancer own = balancer;
        if (own == null) {
            return;
        }
        if (Jenkins.get().getQueue().getLoadBalancer() != own) {
            Overlaps.balancers(own);
            balancer = Jenkins.get().getQueue().getLoadBalancer();
        }
        dropWhatIsGone();
        save();
    }

    private void save() {
        file.save(Scheduler.get().withMemory(Memory::save));
    }

    private static void dropWhatIsGone() {
        Jenkins jenkins = Jenkins.get();
        Scheduler scheduler = Scheduler.get();
        PassReport report = scheduler.report();
        if (report == null || report.snapshot().phase() == Phase.RESUMING) {
            return;
        }
        Set<String> jobs = new HashSet<>();
        jenkins.allItems(Job.class).forEach(job -> jobs.add(job.getFullName()));
        Set<String> queued = new HashSet<>();
        for (Queue.Item item : jenkins.getQueue().getItems()) {
            Optional.ofNullable(Ticket.of(item)).ifPresent(ticket -> queued.add(ticket.id()));
        }
        scheduler.changeMemory(memory -> {
            // No pass can run meanwhile, so this report knows every task and agent that the memory may.
            PassReport latest = Objects.requireNonNullElse(scheduler.report(), report);
            memory.retainTasks(id -> queued.contains(id) || latest.tickets().containsKey(id));
            memory.retainAgents(agent -> latest.snapshot().fleet().host(agent) != null);
            memory.retainJobs(jobs::contains);
        });
    }
}
