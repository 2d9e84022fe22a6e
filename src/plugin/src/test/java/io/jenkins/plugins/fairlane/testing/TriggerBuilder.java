package io.jenkins.plugins.fairlane.testing;

import hudson.Launcher;
import hudson.model.AbstractBuild;
import hudson.model.BuildListener;
import hudson.model.Job;
import hudson.model.queue.QueueTaskFuture;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import jenkins.model.ParameterizedJobMixIn;
import org.jvnet.hudson.test.TestBuilder;

/** Queues a build of each job, and then waits for one after the other, or does not. */
public final class TriggerBuilder extends TestBuilder {
    private final Waiting waiting;
    private final String[] jobs;

    public TriggerBuilder(Waiting waiting, String... jobs) {
        this.waiting = waiting;
        this.jobs = jobs.clone();
    }

    @Override
    public boolean perform(AbstractBuild<?, ?> build, Launcher launcher, BuildListener listener)
            throws InterruptedException, IOException {
        List<QueueTaskFuture<?>> futures = Stream.of(jobs)
                .map(name -> Jenkins.get().getItemByFullName(name, Job.class))
                .<QueueTaskFuture<?>>map(
                        job -> ParameterizedJobMixIn.scheduleBuild2(job, 0).getFuture())
                .toList();
        if (waiting == Waiting.NOT) {
            return true;
        }
        try {
            for (QueueTaskFuture<?> future : futures) {
                if (waiting == Waiting.IN_THREADS) {
                    FutureTask<?> helper = new FutureTask<>(future::get);
                    new Thread(helper).start();
                    helper.get();
                } else {
                    future.waitForStart();
                    future.get();
                }
            }
        } catch (ExecutionException failure) {
            throw new IOException(failure);
        }
        return true;
    }

    /** How the step waits. */
    public enum Waiting {
        NOT,
        ITSELF,
        IN_THREADS
    }
}
