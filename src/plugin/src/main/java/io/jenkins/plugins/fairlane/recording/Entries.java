package io.jenkins.plugins.fairlane.recording;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import hudson.model.Node;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.report.usage.Entry;
import io.jenkins.plugins.fairlane.report.usage.Held;
import io.jenkins.plugins.fairlane.report.usage.Site;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.settings.PoolLabels;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;

/** Turns lines of the record into what is counted. Those that held the same share one object for it. */
final class Entries {
    private final Interner<Held> held = Interners.newWeakInterner();
    private final Interner<Site> sites = Interners.newWeakInterner();

    /** As the agent is now. Null if it is gone. */
    static @Nullable Site siteOf(String agent) {
        Policy policy = FairlaneSettings.get().policy();
        PassReport report = Scheduler.get().report();
        Host host = report == null ? null : report.snapshot().fleet().host(agent);
        if (Cloud.isHostName(agent)) {
            return Site.ofCloud(agent.substring(Cloud.hostName("").length()));
        }
        if (host != null) {
            return Site.of(host.agent(), policy);
        }
        Node node = agent.equals(AgentNames.of(Jenkins.get()))
                ? Jenkins.get()
                : Jenkins.get().getNode(agent);
        return node == null ? null : Site.of(new Agent(agent, PoolLabels.ownLabels(node), 1, null, false), policy);
    }

    /** For a run that Fairlane did not see, the present policy and agents stand in for those of its time. */
    static Held guessed(RecordedRun run) {
        Site site = run.neverStarted() ? null : siteOf(run.agent());
        try {
            return Held.of(run.specUnder(FairlaneSettings.get().policy()), site);
        } catch (InvalidInputException unknownOption) {
            return new Held(1, List.of(), site);
        }
    }

    /** Empty unless it is a run. */
    Optional<Entry> of(RecordLine line) {
        return Optional.ofNullable(line.run()).map(run -> of(run, line.held()));
    }

    Entry of(RecordedRun run, @Nullable Held known) {
        Held own = known == null ? guessed(run) : known;
        Site site = own.site();
        SchedulerClock clock = SchedulerClock.get();
        ZoneId zone = ZoneId.systemDefault();
        return Entry.of(
                run,
                held.intern(new Held(own.load(), own.resources(), site == null ? null : sites.intern(site))),
                time -> clock.shownAt(time).atZone(zone));
    }
}
