package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.report.text.Table;
import java.io.PrintWriter;

/**
 * Where a command writes.
 *
 * @param terminal for progress; it leads nowhere unless a person is watching
 */
record Streams(PrintWriter out, PrintWriter err, PrintWriter terminal) {
    void say(String message) {
        err.println("fairlane: " + Table.printable(message));
    }
}
