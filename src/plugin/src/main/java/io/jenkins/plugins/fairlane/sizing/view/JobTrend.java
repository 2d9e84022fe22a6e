package io.jenkins.plugins.fairlane.sizing.view;

import hudson.Extension;
import hudson.model.Actionable;
import hudson.model.Job;
import io.jenkins.plugins.fairlane.controller.ActionFactory;
import java.util.Collection;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** On a job's page: the memory and the CPU of its latest builds. */
@Restricted(NoExternalUse.class)
public final class JobTrend extends BlocksView {
    private final Job<?, ?> job;

    private JobTrend(Job<?, ?> job) {
        super(job);
        this.job = job;
    }

    public Trend trend() {
        return new Trend(RecentBuilds.get().of(job));
    }

    public ChartPair charts(Trend trend) {
        return trend.charts(this::title);
    }

    public String urlOf(int build) {
        return job.getUrl() + build + "/";
    }

    @Extension
    public static final class Factory extends ActionFactory<Actionable, JobTrend> {
        public Factory() {
            super(Actionable.class, JobTrend.class);
        }

        @Override
        public Collection<JobTrend> createFor(Actionable target) {
            return target instanceof Job<?, ?> job ? List.of(new JobTrend(job)) : List.of();
        }
    }
}
