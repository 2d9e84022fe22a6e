package io.jenkins.plugins.fairlane.testing;

import hudson.Extension;
import hudson.Launcher;
import hudson.model.AbstractBuild;
import hudson.model.BuildListener;
import hudson.model.Descriptor;
import hudson.tasks.Builder;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Keeps a freestyle build at a gate. Build variables in the gate's name are expanded. */
public final class GateBuilder extends Builder {
    private final String name;

    public GateBuilder(String name) {
        this.name = name;
    }

    @Override
    public boolean perform(AbstractBuild<?, ?> build, Launcher launcher, BuildListener listener)
            throws InterruptedException, IOException {
        String gate = build.getEnvironment(listener).expand(name);
        CompletableFuture<Boolean> opened = new CompletableFuture<>();
        Gates.arrive(gate, build.getBuiltOnStr(), build, opened::complete);
        try {
            return opened.get();
        } catch (ExecutionException impossible) {
            throw new IllegalStateException(impossible);
        } finally {
            if (!opened.isDone()) {
                Gates.leave(gate);
            }
        }
    }

    @Extension
    public static final class DescriptorImpl extends Descriptor<Builder> {}
}
