package io.jenkins.plugins.fairlane.translation;

import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.List;
import java.util.stream.Collectors;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * What an administrator should know of a translation.
 *
 * @param sentence without its full stop, since names may follow
 * @param names the jobs or agents that it is about, if it is not about all
 */
@Restricted(NoExternalUse.class)
public record Remark(Kind kind, String sentence, List<String> names) {
    private static final int MOST_NAMES = 20;

    public String text() {
        return sentence + (names.isEmpty() ? "" : ": " + Numbers.few(names, MOST_NAMES)) + ".";
    }

    /** The names that the text leaves out. */
    public String rest() {
        return names.stream().skip(MOST_NAMES).collect(Collectors.joining(", "));
    }

    /** When an order or a limit would change. */
    public enum Kind {
        NOW,
        /** As jobs come and change, or once the plugin is removed. */
        LATER,
        NEVER
    }
}
