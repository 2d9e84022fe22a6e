package io.jenkins.plugins.fairlane.sizing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import hudson.model.Run;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.sizing.MeasuredBlock.Point;
import io.jenkins.plugins.fairlane.sizing.agent.Series;
import io.jenkins.plugins.fairlane.ticket.Measured;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MeasuredBlocksTest {
    @Test
    void shouldOpenWhatWasReleased() throws IOException {
        String released = sample("measured-blocks.xml");

        MeasuredBlocks stored = (MeasuredBlocks) Run.XSTREAM2.fromXML(released);

        assertThat(stored.blocks())
                .extracting("task", "name", "agent", "seconds", "cpuSeconds", "peakMemoryMb", "whole", "killed")
                .containsExactly(
                        tuple("web/app#7/12", "Test/unit", "linux-1", 2.5, 3.75, 812, true, true),
                        tuple("web/app#7/3", "", "linux-2", 60.0, 0.5, 70, false, false));
        assertThat(stored.blocks().get(0).started()).isEqualTo(Instant.ofEpochSecond(1_800_000_000));
        assertThat(stored.blocks().get(0).series())
                .containsExactly(new Point(1, 40, 0.25), new Point(2, 812, 2), new Point(3, 790, 1.5));
        assertThat(stored.omitted()).isEqualTo(3);
        assertThat(Run.XSTREAM2.toXML(stored)).as("as it is stored again").isEqualToIgnoringWhitespace(released);

        MeasuredBlocks damaged = (MeasuredBlocks) Run.XSTREAM2.fromXML(released.replace("2:812", "2:x"));
        assertThat(damaged.blocks()).allMatch(block -> block.series().isEmpty());

        Ticket killed = (Ticket) Run.XSTREAM2.fromXML(sample("killed-ticket.xml"));
        assertThat(killed.state().assignment().outcome).isEqualTo(Outcome.KILLED);
    }

    @Test
    void shouldKeepTheKilledAndTheLargestOfVeryManyBlocksInABoundedFile() {
        List<Point> tenHours = IntStream.rangeClosed(1, Series.MOST_POINTS)
                .mapToObj(at -> new Point(300 * at, 12_345, 12.5))
                .toList();
        MeasuredBlocks stored = new MeasuredBlocks();

        for (int peak = 1; peak <= 800; peak++) {
            Measured used = new Measured(36_000, 450_000, peak, true, false);
            stored.add(new MeasuredBlock(
                    "web/app#7/" + peak, "Test/" + peak, "linux-1", Instant.EPOCH, used, peak == 1, tenHours));
        }

        assertThat(stored.blocks()).hasSize(MeasuredBlocks.MOST_BLOCKS);
        assertThat(stored.omitted()).isEqualTo(300);
        assertThat(stored.blocks())
                .filteredOn(block -> block.series().equals(tenHours))
                .extracting(MeasuredBlock::peakMemoryMb)
                .hasSize(MeasuredBlocks.MOST_SERIES)
                .contains(1, 800);
        assertThat(Run.XSTREAM2.toXML(stored).length()).isLessThan(300_000);
    }

    private static String sample(String name) throws IOException {
        return Files.readString(Path.of("src/test/resources/stored/v4", name));
    }
}
