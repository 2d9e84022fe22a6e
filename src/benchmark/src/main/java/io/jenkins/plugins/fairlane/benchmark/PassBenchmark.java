package io.jenkins.plugins.fairlane.benchmark;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One pass. Single passes are sampled, so that a median can leave out those that another process interrupted. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 9)
@Measurement(iterations = 1, time = 2)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms512m", "-Xmx512m", "-XX:+UseSerialGC"})
public class PassBenchmark {
    @Param
    public Situation situation = Situation.PLAIN;

    @Param({"100", "1000"})
    public int agents;

    private @Nullable BusyFarm farm;

    @Setup
    public void buildFarm() {
        farm = new BusyFarm(situation, agents);
    }

    @Benchmark
    public Plan pass() {
        return Objects.requireNonNull(farm).pass();
    }
}
