package io.jenkins.plugins.fairlane.preemption

import org.jenkinsci.plugins.workflow.cps.DSL

/** What `node` means in a build that has opted in to preemption. It is Groovy because a step's body has to be. */
class RerunnableNode implements Serializable {
    private static final long serialVersionUID = 1L

    private final DSL steps

    RerunnableNode(DSL steps) {
        this.steps = steps
    }

    Object call(Object... arguments) {
        return steps.fairlaneRerunIfPreempted {
            steps.invokeMethod('node', arguments)
        }
    }
}
