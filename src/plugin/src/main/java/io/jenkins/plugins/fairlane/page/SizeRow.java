package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** The cores and the memory of an agent, a pool or a cloud, with what is booked and used. Null is not known. */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record SizeRow(
        @Exported @Nullable Double cpus,
        @Exported double bookedCpus,
        @Exported @Nullable Double usedCpus,
        @Exported @Nullable Long memoryMb,
        @Exported long bookedMemoryMb,
        @Exported @Nullable Long usedMemoryMb) {

    static SizeRow of(Size size, Size booked, @Nullable Size used) {
        return new SizeRow(
                size.cpus() > 0 ? rounded(size.cpus()) : null,
                rounded(booked.cpus()),
                used == null ? null : rounded(used.cpus()),
                size.memoryMb() > 0 ? Long.valueOf(size.memoryMb()) : null,
                booked.memoryMb(),
                used == null ? null : Long.valueOf(used.memoryMb()));
    }

    /** A machine counts once, however many agents it has. */
    static SizeRow sumOf(List<PoolRow.AgentRow> agents) {
        List<SizeRow> all = agents.stream().map(PoolRow.AgentRow::sizes).toList();
        Map<String, SizeRow> machines = new HashMap<>();
        agents.forEach(agent -> machines.put(agent.machineId(), agent.sizes()));
        BinaryOperator<Double> plus = (one, other) -> rounded(one + other);
        return new SizeRow(
                sum(machines.values(), SizeRow::cpus, plus),
                rounded(all.stream().mapToDouble(SizeRow::bookedCpus).sum()),
                sum(all, SizeRow::usedCpus, plus),
                sum(machines.values(), SizeRow::memoryMb, Long::sum),
                all.stream().mapToLong(SizeRow::bookedMemoryMb).sum(),
                sum(all, SizeRow::usedMemoryMb, Long::sum));
    }

    /** For the page: one for each figure of which the whole is known. */
    public List<Meter> meters() {
        List<Meter> meters = new ArrayList<>();
        if (memoryMb != null) {
            meters.add(Meter.of("Memory", memoryMb, bookedMemoryMb, usedMemoryMb, Numbers::memory));
        }
        if (cpus != null) {
            meters.add(Meter.of("CPUs", cpus, bookedCpus, usedCpus, Numbers::cpus));
        }
        return meters;
    }

    private static <T> @Nullable T sum(
            Collection<SizeRow> rows, Function<SizeRow, @Nullable T> figure, BinaryOperator<T> plus) {
        return rows.stream().map(figure).filter(Objects::nonNull).reduce(plus).orElse(null);
    }

    private static Double rounded(double cpus) {
        return Math.round(1000 * cpus) / 1000.0;
    }

    /** @param percents what is booked, and then what is used if that is known */
    public record Meter(String name, List<Long> percents, String words) {
        static Meter of(String name, double whole, double booked, @Nullable Number used, DoubleFunction<String> words) {
            return new Meter(
                    name,
                    Stream.of(booked, used)
                            .filter(Objects::nonNull)
                            .map(part -> Math.round(100 * Math.min(1, part.doubleValue() / whole)))
                            .toList(),
                    (used == null ? "" : words.apply(used.doubleValue()) + " used, ") + words.apply(booked)
                            + " booked of " + words.apply(whole));
        }
    }
}
