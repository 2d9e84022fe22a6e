package io.jenkins.plugins.fairlane.preemption;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.List;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jvnet.hudson.test.JenkinsRule;

/** Stories in which an urgent build arrives on a full farm. They can follow one another in one Jenkins. */
final class Contest {
    static final String POLICY = "{preemption: priority, preemptAfterSeconds: 0}";
    static final String OPTIONS = "priority: 'low', preemptible: true";

    private final TestFarm farm;
    private int storyBegan;

    Contest(TestFarm farm) {
        this.farm = farm;
    }

    /** On one agent. */
    static Contest on(TestFarm farm, int executors) throws Exception {
        return new Contest(farm.policy(POLICY).agents(1, executors, ""));
    }

    /** Begins a story with a Pipeline whose blocks have opted in. */
    WorkflowRun victim(String blocks) throws Exception {
        return pipeline("withFairlane(" + OPTIONS + ") {\n" + blocks + "\n}");
    }

    /** Begins a story with a Declarative Pipeline that has opted in by the job property. */
    WorkflowRun declarative(String agent, String rest) throws Exception {
        return pipeline("pipeline {\n agent " + agent + "\n options { fairlane(" + OPTIONS + ") }\n" + rest + "\n}");
    }

    WorkflowRun pipeline(String script) throws Exception {
        begin();
        return farm.pipeline("victim" + storyBegan, script);
    }

    void begin() {
        assertThat(farm.running()).as("left over from the story before").isEmpty();
        storyBegan = farm.started().size();
    }

    void urgentArrives() throws Exception {
        farm.freestyle("urgent", "", "priority: urgent");
    }

    /** Lets everything end, and checks the build's result and all the gates that this story has reached. */
    void ends(Run<?, ?> build, Result result, String... gates) throws Exception {
        farm.finishAll();
        String log = JenkinsRule.getLog(build);
        List<String> reached = farm.started();
        assertThat(reached.subList(storyBegan, reached.size())).as(log).containsExactly(gates);
        assertThat(build.isBuilding()).as(log).isFalse();
        assertThat(build.getResult()).as(log).isEqualTo(result);
    }

    static List<FlowNode> nodesOf(WorkflowRun build) {
        return new DepthFirstScanner().allNodes(build.getExecution());
    }
}
