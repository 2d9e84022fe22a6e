package io.jenkins.plugins.fairlane.sizing.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinuxMachineTest {
    private static final long MB = 1 << 20;
    private static final String UNIFIED = "30 23 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw";

    private KernelFiles kernel;

    @BeforeEach
    void writeMachineOfSixteenGigabytes(@TempDir Path root) throws IOException {
        kernel = new KernelFiles(root)
                .write("proc/meminfo", "MemTotal:       16777216 kB\nMemFree:  1024 kB\nMemAvailable:    8388608 kB")
                .write("proc/sys/kernel/random/boot_id", "boot")
                .write("proc/vmstat", "pgfault 5\noom_kill 9")
                .write("proc/self/status", "Cpus_allowed:\tffff\nCpus_allowed_list:\t0-5,8,10\nMems_allowed_list:\t0-3")
                .write("sys/devices/system/cpu/online", "0-15");
    }

    @Test
    void shouldReadAMachineWithoutLimitsAndCountZfsCacheAboveItsMinimumAsAvailable() throws IOException {
        assertThat(machine().read()).isEqualTo(new Reading.OfMachine("boot//", 8, 16_384, 8192));
        assertThat(machine().kills()).isEqualTo(9);

        kernel.write("sys/devices/system/cpu/online", "0-3")
                .write(
                        "proc/spl/kstat/zfs/arcstats",
                        "name  type data\ndata_size    4    7\nc_min     4    %d\nsize      4    %d"
                                .formatted(512 * MB, 4608 * MB));
        assertThat(machine().read()).isEqualTo(new Reading.OfMachine("boot//", 4, 16_384, 12_288));

        kernel.delete("proc");
        assertThat(machine().read()).as("another system").isNull();
    }

    @Test
    void shouldTakeTheLeastLimitsOfVersionTwoAndShareThemWithAgentsBelowTheSameGroup() throws IOException {
        kernel.write("proc/self/mountinfo", UNIFIED)
                .write("proc/self/cgroup", "0::/ci/one")
                .write("sys/fs/cgroup/ci/memory.max", 4096 * MB)
                .write("sys/fs/cgroup/ci/memory.current", 4000 * MB)
                .write(
                        "sys/fs/cgroup/ci/memory.stat",
                        "anon 1\ninactive_file %d\nactive_file %d\nslab_reclaimable %d"
                                .formatted(2000 * MB, 900 * MB, 100 * MB))
                .write("sys/fs/cgroup/ci/cpu.max", "250000 100000")
                .write("sys/fs/cgroup/ci/one/memory.max", "max")
                .write("sys/fs/cgroup/ci/one/cpu.max", "max 100000")
                .write("sys/fs/cgroup/ci/one/memory.events", "oom 3\noom_kill 2\noom_group_kill 0")
                .write("sys/fs/cgroup/ci/small/memory.max", 1024 * MB);
        Reading.OfMachine one = machine().read();

        assertThat(one).isEqualTo(new Reading.OfMachine(one.id(), 2.5, 4096, 3096));
        assertThat(machine().kills()).isEqualTo(2);
        kernel.write("proc/self/cgroup", "0::/ci/two");
        assertThat(machine().read()).isEqualTo(one);
        kernel.write("proc/self/cgroup", "0::/ci/small");
        assertThat(machine().read().memoryMb()).isEqualTo(1024);
        assertThat(machine().read().id()).isNotEqualTo(one.id());
    }

    @Test
    void shouldFindAContainersOwnGroupOfVersionOneBesideAnEmptyOneOfVersionTwo() throws IOException {
        kernel.write(
                        "proc/self/mountinfo",
                        UNIFIED.replace("fs/cgroup", "fs/cgroup/unified")
                                + "\n40 36 0:36 /docker/abc /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory"
                                + "\n41 36 0:37 /docker/abc /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset"
                                + "\n42 36 0:38 /docker/abc /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct")
                .write(
                        "proc/self/cgroup",
                        "4:memory:/docker/abc\n3:cpuset:/docker/abc\n2:cpu,cpuacct:/docker/abc\n0::/")
                .write(
                        "sys/fs/cgroup/memory/memory.stat",
                        "hierarchical_memory_limit %d\ntotal_cache %d\ntotal_rss %d\ntotal_rss_huge 7\ntotal_shmem %d"
                                .formatted(2048 * MB, 1500 * MB, 500 * MB, 48 * MB))
                .write("sys/fs/cgroup/memory/memory.oom_control", "oom_kill_disable 0\nunder_oom 0\noom_kill 4")
                .write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", 50_000)
                .write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", 100_000);
        Reading.OfMachine container = machine().read();

        assertThat(container).isEqualTo(new Reading.OfMachine(container.id(), 0.5, 2048, 1500));
        assertThat(machine().kills()).isEqualTo(4);

        kernel.write("sys/fs/cgroup/memory/memory.stat", "hierarchical_memory_limit 9223372036854771712")
                .write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", -1);
        assertThat(machine().read()).isEqualTo(new Reading.OfMachine("boot//", 8, 16_384, 8192));
    }

    private LinuxMachine machine() {
        return new LinuxMachine(kernel.files());
    }
}
