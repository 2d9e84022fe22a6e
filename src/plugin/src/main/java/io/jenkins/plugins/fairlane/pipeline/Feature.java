package io.jenkins.plugins.fairlane.pipeline;

import hudson.Extension;
import hudson.ExtensionList;
import io.jenkins.plugins.fairlane.controller.Problems;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What rests on parts of Pipeline that are no API, and which parts those are. */
@Restricted(NoExternalUse.class)
public enum Feature {
    RECOVERY(
            "reading the options of blocks that were queued before a restart",
            "flow.FlowExecutionList#isResumptionComplete:boolean",
            "support.steps.ExecutorStepExecution$PlaceholderTask#getNode:FlowNode"),
    REPAIR(
            "queueing blocks again that a crash has lost",
            "support.steps.ExecutorStepExecution$PlaceholderTask#getNode:FlowNode",
            "support.steps.ExecutorStepExecution#start:boolean"),
    PREEMPTION(
            "preempting Pipeline blocks",
            "cps.CpsFlowExecution#programPromise:ListenableFuture",
            "cps.CpsFlowExecution#isPaused:boolean",
            "cps.CpsFlowExecution#getResult:Result",
            "cps.CpsFlowExecution#getTrustedShell:GroovyShell",
            "cps.CpsThread#current:CpsThread",
            "cps.CpsThread#getExecution:CpsFlowExecution",
            "cps.DSL#invokeMethod:Object");

    private static final String PIPELINE = "org.jenkinsci.plugins.workflow.";

    private final String activity;

    /** Each as "class#member:type". */
    final List<String> members;

    Feature(String activity, String... members) {
        this.activity = activity;
        this.members = List.of(members);
    }

    /** Whether the installed Pipeline has all that it needs. */
    public boolean isOn() {
        return !ExtensionList.lookupSingleton(Fence.class).off.contains(this);
    }

    private static boolean exists(String member, ClassLoader pipeline) {
        String[] parts = member.split("[#:]");
        try {
            Class<?> owner = pipeline.loadClass(PIPELINE + parts[0]);
            return Stream.concat(
                            Stream.of(owner.getFields())
                                    .map(field ->
                                            field.getName() + field.getType().getSimpleName()),
                            Stream.of(owner.getMethods())
                                    .map(method -> method.getName()
                                            + method.getReturnType().getSimpleName()))
                    .anyMatch((parts[1] + parts[2])::equals);
        } catch (ClassNotFoundException | LinkageError missing) {
            return false;
        }
    }

    /** Turns off the features whose parts are missing, at start-up. */
    @Extension
    public static final class Fence {
        private volatile Set<Feature> off = Set.of();

        public Fence() {
            check(Fence.class.getClassLoader());
        }

        void check(ClassLoader pipeline) {
            Set<Feature> lacking = EnumSet.noneOf(Feature.class);
            for (Feature feature : values()) {
                for (String member : feature.members) {
                    if (!exists(member, pipeline) && lacking.add(feature)) {
                        Problems.warn(
                                feature.name(),
                                "Fairlane has turned off " + feature.activity
                                        + ", because the installed Pipeline plugins lack " + member
                                        + ". Builds go on.");
                    }
                }
            }
            off = lacking;
        }
    }
}
