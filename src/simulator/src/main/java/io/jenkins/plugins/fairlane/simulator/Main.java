package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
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
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        PrintWriter terminal = System.console() == null ? new PrintWriter(Writer.nullWriter()) : err;
        System.exit(
                run(new Streams(new PrintWriter(System.out, false, StandardCharsets.UTF_8), err, terminal), arguments));
    }

    /** Returns the exit status: 2 for bad input. */
    static int run(Streams streams, String... arguments) {
        CommandLine command = new CommandLine(new Main())
                .addSubcommand(new SimulateCommand(streams))
                .addSubcommand(new CompareCommand(streams))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(streams.out())
                .setErr(streams.err())
                .setExecutionExceptionHandler((fault, line, parsed) -> {
                    if (!(fault instanceof InvalidInputException)) {
                        throw fault;
                    }
                    streams.say(String.valueOf(fault.getMessage()));
                    return CommandLine.ExitCode.USAGE;
                });
        try {
            return command.execute(arguments);
        } catch (OutOfMemoryError full) {
            streams.say("out of memory; give Java more, such as with JAVA_OPTS=-Xmx2g");
            return CommandLine.ExitCode.SOFTWARE;
        } finally {
            streams.out().flush();
            streams.err().flush();
        }
    }
}
