package io.jenkins.plugins.fairlane.cli;

import hudson.cli.CLICommand;
import io.jenkins.plugins.fairlane.page.HoldRow;
import io.jenkins.plugins.fairlane.page.Holds;
import io.jenkins.plugins.fairlane.page.RefusedException;
import jakarta.servlet.http.HttpServletResponse;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.security.access.AccessDeniedException;

/** Gives a refusal the exit code that Jenkins' own commands have for its kind, and prints tables. */
abstract class FairlaneCommand extends CLICommand {

    @Override
    protected final int run() {
        try {
            execute();
            return 0;
        } catch (RefusedException refusal) {
            throw switch (refusal.status()) {
                case HttpServletResponse.SC_FORBIDDEN -> new AccessDeniedException(refusal.getMessage(), refusal);
                case HttpServletResponse.SC_CONFLICT -> new IllegalStateException(refusal.getMessage(), refusal);
                default -> new IllegalArgumentException(refusal.getMessage(), refusal);
            };
        }
    }

    abstract void execute() throws RefusedException;

    /** With tabs between the cells. Users' text gets no tab, line break or escape code through. */
    final void printRow(Object... cells) {
        stdout.println(Stream.of(cells)
                .map(cell -> String.valueOf(cell).replaceAll("[\\p{Cc}\\v]", " "))
                .collect(Collectors.joining("\t")));
    }

    final void printChanged(HoldRow hold) {
        printRow("Hold " + hold.id() + ": " + hold.title() + " " + hold.period() + " (" + hold.standing() + ")");
        if (!new Holds().isSaved()) {
            stderr.println("WARNING: " + Holds.UNSAVED);
        }
    }
}
