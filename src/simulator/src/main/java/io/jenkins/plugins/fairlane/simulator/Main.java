package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code fairlane} command. */
@Command(
        name = "fairlane",
        description = "Replays past builds on Fairlane's engine, to try a policy before turning it on.",
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    private boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(
                new PrintWriter(System.out, false, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                arguments));
    }

    /** Returns the exit status: 2 for bad input. */
    static int run(PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine command = new CommandLine(new Main())
                .addSubcommand(new SimulateCommand(out))
                .setExpandAtFiles(false)
                .setOut(out)
                .setErr(err)
                .setExecutionExceptionHandler((fault, line, parsed) -> {
                    if (!(fault instanceof InvalidInputException)) {
                        throw fault;
                    }
                    err.println("fairlane: " + fault.getMessage());
                    return CommandLine.ExitCode.USAGE;
                });
        try {
            return command.execute(arguments);
        } finally {
            out.flush();
            err.flush();
        }
    }
}
