package io.jenkins.plugins.fairlane.sizing.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What in a process's environment tells its task: the variables by which Jenkins finds a task's leftovers. */
@Restricted(NoExternalUse.class)
public final class Marks {
    /** Each {@code node} block has its own. */
    public static final String NODE_COOKIE = "JENKINS_NODE_COOKIE";

    private Marks() {}

    /** @param variables a freestyle or matrix build's characteristic ones */
    public static String ofBuild(Map<String, String> variables) {
        return ofBuild(name -> variables.getOrDefault(name, ""));
    }

    /** Nothing else of an environment is kept, since it holds secrets. */
    static List<String> in(String environment) {
        String entries = "\0" + environment + "\0";
        UnaryOperator<String> variables = name -> {
            int at = entries.indexOf("\0" + name + "=");
            return at < 0 ? "" : entries.substring(at + name.length() + 2, entries.indexOf(0, at + 1));
        };
        List<String> marks = new ArrayList<>(List.of(variables.apply(NODE_COOKIE), ofBuild(variables)));
        marks.removeIf(String::isEmpty);
        return marks;
    }

    /** Durable tasks replace JENKINS_SERVER_COOKIE, and an agent's encoding decides what becomes of all but ASCII. */
    private static String ofBuild(UnaryOperator<String> variables) {
        String controller = variables.apply("HUDSON_SERVER_COOKIE");
        return controller.isEmpty()
                ? ""
                : controller + "/" + variables.apply("JOB_NAME").replaceAll("[^ -~]|\\?", "") + "#"
                        + variables.apply("BUILD_NUMBER");
    }
}
