package io.jenkins.plugins.fairlane.preemption;

import hudson.Extension;
import hudson.ExtensionList;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Knows which Pipelines have passed a milestone. That is asked at every step, so each graph is searched only once. */
@Extension
@Restricted(NoExternalUse.class)
public final class Milestones {
    private final Map<FlowExecution, Boolean> passed = Collections.synchronizedMap(new WeakHashMap<>());

    static Milestones get() {
        return ExtensionList.lookupSingleton(Milestones.class);
    }

    void notice(FlowNode head) {
        if (isMilestone(head)) {
            passed.put(head.getExecution(), true);
        }
    }

    boolean anyPassedBy(FlowExecution build) {
        Boolean known = passed.get(build);
        if (known != null) {
            return known;
        }
        boolean found = new DepthFirstScanner().allNodes(build).stream().anyMatch(Milestones::isMilestone);
        return passed.merge(build, found, Boolean::logicalOr);
    }

    private static boolean isMilestone(FlowNode node) {
        return "milestone".equals(Blocks.functionOf(node));
    }
}
