package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.report.text.Table;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code fairlane} command. */
@Command(
        name = "fairlane",
        description = "Replays past builds on Fairlane's engine, to try a policy before turning it on.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {SimulateCommand.class, CompareCommand.class})
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    private boolean help;

    final PrintWriter out;
    /** For progress. It leads nowhere unless a person is watching. */
    final PrintWriter terminal;

    private final PrintWriter err;

    Main(PrintWriter out, PrintWriter err, PrintWriter terminal) {
        this.out = out;
        this.err = err;
        this.terminal = terminal;
    }

    public static void main(String[] arguments) {
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        PrintWriter terminal = System.console() == null ? new PrintWriter(Writer.nullWriter()) : err;
        System.exit(new Main(new PrintWriter(System.out, false, StandardCharsets.UTF_8), err, terminal).run(arguments));
    }

    /** Returns the exit status: 2 for bad input. */
    int run(String... arguments) {
        CommandLine command = new CommandLine(this)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(out)
                .setErr(err)
                .setExecutionExceptionHandler((fault, line, parsed) -> {
                    if (!(fault instanceof InvalidInputException)) {
                        throw fault;
                    }
                    say(String.valueOf(fault.getMessage()));
                    return CommandLine.ExitCode.USAGE;
                });
        try {
            return command.execute(arguments);
        } catch (OutOfMemoryError full) {
            say("out of memory; give Java more, such as with JAVA_OPTS=-Xmx2g");
            return CommandLine.ExitCode.SOFTWARE;
        } finally {
            out.flush();
            err.flush();
        }
    }

    void say(String message) {
        err.println("fairlane: " + Table.printable(message));
    }
}
