package io.jenkins.plugins.fairlane.sizing.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tasks a and b on an agent, scanned once a second. */
class ProcessTableTest {
    private KernelFiles kernel;
    private ProcessTable table;
    private Entry init;
    private Entry agent;
    private long kills = 7;
    private double now;

    @BeforeEach
    void startAgent(@TempDir Path root) throws IOException {
        kernel = new KernelFiles(root);
        init = new Entry(1, 0, "").write();
        agent = new Entry(2, 1, "").write();
        table = new ProcessTable(kernel.files(), agent.pid, () -> kills);
        table.follow(Set.of("a", "b"), now);
        table.scan(now);
    }

    @Test
    void shouldCountAChildOnceWhetherItIsSeenReapedOrNeverWaitedFor() throws IOException {
        Entry make = new Entry(10, 2, "a").cpu(10);
        Entry compiler = new Entry(11, 10, "").cpu(50);
        assertThat(scan("a").cpuSeconds()).isCloseTo(0.6, within(1e-9));

        compiler.exit();
        assertThat(scan("a").cpuSeconds()).as("before its parent shows it").isCloseTo(0.6, within(1e-9));
        make.reaped(70 + 200);
        assertThat(scan("a").cpuSeconds()).as("with children never seen").isCloseTo(2.8, within(1e-9));

        Entry ignored = new Entry(12, 10, "a").cpu(100);
        scan("a");
        ignored.exit();
        make.cpu(20);
        assertThat(scan("a").cpuSeconds()).isCloseTo(3.9, within(1e-9));
        assertThat(read("b").cpuSeconds()).isZero();
    }

    @Test
    void shouldFindTheTimeAfterTheLastScanWithWhoeverWaitedForTheStep() throws IOException {
        Entry step = new Entry(10, 2, "a").memory(5).cpu(100);
        Entry detached = new Entry(20, 1, "b").cpu(100);
        scan("a");
        step.exit();
        detached.exit();
        agent.reaped(140);
        init.reaped(170);
        assertThat(scan("a").cpuSeconds()).isCloseTo(1.4, within(1e-9));
        assertThat(read("b").cpuSeconds()).isCloseTo(1.7, within(1e-9));

        agent.reaped(30);
        init.reaped(100_000);
        assertThat(scan("a").cpuSeconds()).as("a step between two scans").isCloseTo(1.7, within(1e-9));
        assertThat(read("b").cpuSeconds()).isCloseTo(1.7, within(1e-9));

        Entry next = new Entry(21, 1, "b").write();
        scan("b");
        next.exit();
        init.reaped(100_000);
        assertThat(scan("b").cpuSeconds()).as("as a service ends too").isCloseTo(2.7, within(1e-9));
    }

    @Test
    void shouldTellAReusedPidAndADaemonOfAnEndedTaskFromATasksProcesses() throws IOException {
        new Entry(10, 2, "a").memory(100).cpu(100);
        new Entry(30, 1, "ended").memory(900).cpu(900);
        new Entry(31, 30, "ended").memory(900).cpu(900);
        new Entry(40, 1, "late").memory(50);
        scan("a");
        scan("a");
        new Entry(10, 2, "b").memory(30).cpu(20);

        assertThat(scan("a"))
                .extracting("cpuSeconds", "memoryMb", "peakMemoryMb")
                .containsExactly(1.0, 0, 100);
        assertThat(read("b")).extracting("cpuSeconds", "memoryMb").containsExactly(0.2, 30);

        table.follow(Set.of("a", "late"), now);
        assertThat(scan("late").memoryMb()).isEqualTo(50);
        assertThat(table.tasks()).containsOnlyKeys("a", "late");
    }

    @Test
    void shouldSeeAPeakBetweenScansAndCountNeitherPageCacheNorWhatForksShare() throws IOException {
        Entry linker = new Entry(10, 2, "a").memory(100);
        new Entry(11, 10, "a").memory(50);
        scan("a");
        linker.memory(700).memory(120);
        assertThat(scan("a")).extracting("memoryMb", "peakMemoryMb").containsExactly(170, 750);

        Entry server = new Entry(20, 2, "b");
        server.mappedMb = 5000;
        server.memory(300);
        for (int pid = 21; pid <= 24; pid++) {
            Entry worker = new Entry(pid, 20, "b");
            worker.flags = 0x40;
            worker.memory(300);
            kernel.write("proc/" + pid + "/smaps_rollup", "Rss: 1 kB\nPrivate_Dirty:  10240 kB\nAnonymous:  307200 kB");
        }
        assertThat(scan("b").peakMemoryMb()).isEqualTo(300 + 64);
        for (int fork = 0; fork < 4; fork++) {
            scan("b");
            assertThat(table.readSharing(now)).isTrue();
        }
        assertThat(scan("b").peakMemoryMb()).isEqualTo(300 + 64 + 4 * 10);
    }

    @Test
    void shouldBlameAKillOnlyOnTheLargestProcessThatEndedThen() throws IOException {
        Entry failing = new Entry(10, 2, "a").memory(900);
        scan("a");
        failing.exit();
        assertThat(scan("a").lostProcess()).as("an ordinary failure").isFalse();

        Entry ofOtherAgent = new Entry(30, 1, "elsewhere").memory(900);
        Entry beside = new Entry(11, 2, "a").memory(200);
        scan("a");
        scan("a");
        kills++;
        ofOtherAgent.exit();
        beside.exit();
        assertThat(scan("a").lostProcess()).as("another agent's kill").isFalse();

        Entry victim = new Entry(20, 2, "b").memory(900);
        beside = new Entry(12, 2, "a").memory(200);
        scan("a");
        kills++;
        beside.exit();
        victim.memory(100);
        assertThat(scan("a").lostProcess()).as("while another task's dies").isFalse();
        victim.memory(0);
        assertThat(scan("b").lostProcess()).isTrue();
        assertThat(read("a").lostProcess()).isFalse();
    }

    @Test
    void shouldNotKeepAKillOfAnUnseenProcessForALaterFailure() throws IOException {
        Entry shell = new Entry(10, 2, "a").memory(2);
        Entry compiler = new Entry(20, 2, "b").memory(500);
        scan("a");
        kills++;
        shell.exit();
        scan("a");
        scan("a");
        compiler.exit();

        assertThat(scan("a").lostProcess()).isFalse();
        assertThat(read("b").lostProcess()).isFalse();
    }

    @Test
    void shouldKeepOnlyTheMarksOfAnEnvironmentAndMatchAJobsNameInAnyEncoding() {
        String build =
                Marks.ofBuild(Map.of("HUDSON_SERVER_COOKIE", "c", "JOB_NAME", "b\u00fcro/x=1", "BUILD_NUMBER", "7"));

        for (String name : List.of("b?ro/x=1", "b\u00c3\u00bcro/x=1")) {
            assertThat(Marks.in("TOKEN=secret\0MY_JOB_NAME=no\0JOB_NAME=" + name
                            + "\0HUDSON_SERVER_COOKIE=c\0BUILD_NUMBER=7"))
                    .containsExactly(build);
        }
        assertThat(Marks.in("TOKEN=secret\0JOB_NAME=x\0")).isEmpty();
    }

    @Test
    void shouldKeepThePeakAndTheCpuTimeOfTenHoursInABoundedSeries() {
        Series series = new Series();
        for (int scan = 1; scan <= 48_000; scan++) {
            series.add(0.75 * scan, scan == 1234 ? 900 : 100, 1.5);
        }

        List<Reading.Point> points = series.points();
        assertThat(points).hasSizeBetween(Series.MOST_POINTS / 2, Series.MOST_POINTS);
        assertThat(points.get(points.size() - 1).second()).isEqualTo(36_000);
        assertThat(points).filteredOn(point -> point.memoryMb() == 900).containsExactly(points.get(1));
        assertThat(points.stream().mapToDouble(Reading.Point::cpuSeconds).sum()).isCloseTo(72_000, within(0.01));
    }

    private Reading.OfTask scan(String task) {
        table.scan(++now);
        return read(task);
    }

    private Reading.OfTask read(String task) {
        return table.tasks().get(task).read(false);
    }

    /** A process's files. Times are in ticks. */
    private final class Entry {
        final int pid;
        final int parent;
        final long started = (long) (100 * now);
        int flags;
        int mappedMb;
        private int own;
        private int children;
        private int memoryMb;
        private int peakMb;
        private int faults;

        Entry(int pid, int parent, String cookie) throws IOException {
            this.pid = pid;
            this.parent = parent;
            kernel.write("proc/" + pid + "/environ", "A=b\0JENKINS_NODE_COOKIE=" + cookie + "\0");
        }

        Entry cpu(int ticks) throws IOException {
            own = ticks;
            return write();
        }

        void reaped(int ticks) throws IOException {
            children += ticks;
            write();
        }

        Entry memory(int megabytes) throws IOException {
            memoryMb = megabytes;
            peakMb = Math.max(peakMb, megabytes + mappedMb);
            faults++;
            return write();
        }

        void exit() throws IOException {
            kernel.delete("proc/" + pid);
        }

        Entry write() throws IOException {
            int resident = memoryMb + mappedMb;
            kernel.write(
                            "proc/" + pid + "/stat",
                            "%d (a) S (1 2) S %d 1 1 0 -1 %d %d 0 0 0 0 %d %d 0 20 0 1 0 %d 5000 %d 18446744073709551615 0"
                                    .formatted(pid, parent, flags, faults, own, children, started, 256 * resident))
                    .write(
                            "proc/" + pid + "/status",
                            "Name:\ta\nVmHWM:\t %d kB\nVmRSS:\t %d kB\nRssAnon:\t %d kB\nRssFile:\t %d kB\nRssShmem:\t 0 kB"
                                    .formatted(1024 * peakMb, 1024 * resident, 1024 * memoryMb, 1024 * mappedMb));
            return this;
        }
    }
}
