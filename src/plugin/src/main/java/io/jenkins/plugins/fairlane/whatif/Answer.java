package io.jenkins.plugins.fairlane.whatif;

import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.report.html.Report;
import io.jenkins.plugins.fairlane.report.trial.Contender;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** One question's replay: under way on one background thread, or over. */
@Restricted(NoExternalUse.class)
public final class Answer {
    final Question question;
    private volatile @Nullable String progress = "Reading the record.";
    private volatile boolean cancelled;

    private volatile @Nullable String report;
    private volatile @Nullable String fault;

    Answer(Question question) {
        this.question = question;
    }

    /** Null once it is over. */
    public @Nullable String progress() {
        return progress;
    }

    /** A page of HTML; null unless it has come to its end. */
    public @Nullable String report() {
        return report;
    }

    /** Why there is no report. */
    public @Nullable String fault() {
        return fault;
    }

    void cancel() {
        cancelled = true;
    }

    void work() {
        try {
            if (!Hook.WHAT_IF.run(this::replay)) {
                fault = "The replay failed. Manage Jenkins and the system log say why.";
            }
        } catch (OutOfMemoryError full) {
            fault = "The replay ran out of memory. Take fewer days, or give the scenario to the simulator.";
        } finally {
            progress = null;
        }
    }

    private void replay() throws IOException {
        try {
            stopIfCancelled();
            report = Report.page(
                    "the builds of " + question.period(), question.trial().run(this::run));
        } catch (InvalidInputException refusal) {
            fault = "Nothing was replayed: " + refusal.getMessage();
        } catch (CancellationException stop) {
            fault = "The replay was cancelled.";
        }
    }

    private Schedule run(Contender contender) {
        int tasks = contender.scenario().tasks().size();
        return contender.run(finished -> {
            stopIfCancelled();
            progress = "Replaying: " + contender.name() + ", " + 100L * finished / tasks + "%.";
        });
    }

    private void stopIfCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }
}
