package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.io.PrintWriter;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/** One line on a terminal that says how far a long replay has come. */
final class Progress implements IntConsumer, AutoCloseable {
    private static final long PAUSE_NANOS = 500_000_000;

    private final PrintWriter terminal;
    private final String title;
    private final int tasks;
    private final LongSupplier nanos;
    private long lastShown;
    private int width;

    Progress(PrintWriter terminal, String title, int tasks, LongSupplier nanos) {
        this.terminal = terminal;
        this.title = title;
        this.tasks = tasks;
        this.nanos = nanos;
        this.lastShown = nanos.getAsLong();
    }

    @Override
    public void accept(int finished) {
        long now = nanos.getAsLong();
        if (now - lastShown >= PAUSE_NANOS) {
            lastShown = now;
            String line = title + ": " + Numbers.count(finished) + " of " + Numbers.count(tasks, "task");
            width = line.length();
            terminal.append('\r').append(line).flush();
        }
    }

    @Override
    public void close() {
        if (width > 0) {
            terminal.append('\r').append(" ".repeat(width)).append('\r').flush();
        }
    }
}
