package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Tells a broken agent, which fails whatever it gets at once, from broken jobs. Siblings count as one job. */
public final class Health {
    private static final int DIFFERENT_JOBS = 3;
    private static final double QUICK_SECONDS = 10;

    /** Sorted. Every pass asks every agent, and those that fail nothing share one empty list. */
    private List<String> failedJobs = List.of();

    private double lastTried;

    /** Whether enough different jobs have failed quickly in a row, and none has succeeded since. */
    public boolean broken() {
        return failedJobs.size() >= DIFFERENT_JOBS;
    }

    /** When it last took or failed a task. A broken agent's rest runs from then. */
    public double lastTried() {
        return lastTried;
    }

    void tried(double now) {
        lastTried = now;
    }

    void ended(String job, Outcome outcome, double seconds, double now, Branches branches) {
        boolean failedQuickly = outcome == Outcome.FAILED && seconds <= QUICK_SECONDS;
        if (failedQuickly) {
            lastTried = now;
        }
        if (failedQuickly && !broken()) {
            List<String> all = new ArrayList<>(failedJobs);
            all.add(job);
            failedJobs = List.copyOf(branches.oneForEachProject(all));
        } else if (outcome == Outcome.DONE || outcome == Outcome.FAILED && !broken()) {
            clear();
        }
    }

    void clear() {
        failedJobs = List.of();
    }

    List<String> failedJobs() {
        return failedJobs;
    }

    void restore(Collection<String> jobs, double tried) {
        failedJobs = List.copyOf(jobs);
        lastTried = tried;
    }
}
