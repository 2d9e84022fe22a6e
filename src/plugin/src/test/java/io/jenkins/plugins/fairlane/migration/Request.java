package io.jenkins.plugins.fairlane.migration;

import hudson.cli.BuildCommand;
import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.Job;
import hudson.model.ParametersAction;
import hudson.model.StringParameterValue;
import hudson.triggers.TimerTrigger;
import jenkins.model.Jenkins;
import jenkins.model.ParameterizedJobMixIn;

/**
 * A build that a test asks for.
 *
 * @param cause timer, user, cli, or upstream for the job named blocker
 * @param level the value of its parameter LEVEL
 * @param isNew whether its job appears only after the import
 */
record Request(int number, String job, String cause, String level, boolean isNew) {
    static Request of(int number, String job, String cause) {
        return new Request(number, job, cause, "", false);
    }

    String gate() {
        return number + " " + job;
    }

    void submit() {
        Cause why =
                switch (cause) {
                    case "user" -> new Cause.UserIdCause();
                    case "cli" -> new BuildCommand.CLICause("someone");
                    case "upstream" ->
                        new Cause.UpstreamCause(jobNamed("blocker").getLastBuild());
                    default -> new TimerTrigger.TimerTriggerCause();
                };
        ParameterizedJobMixIn.scheduleBuild2(
                jobNamed(job),
                0,
                new CauseAction(why),
                new ParametersAction(
                        new StringParameterValue("GATE", gate()), new StringParameterValue("LEVEL", level)));
    }

    private static Job<?, ?> jobNamed(String name) {
        return Jenkins.get().getItemByFullName(name, Job.class);
    }
}
