package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.report.record.RunBuilder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A record that a test writes. Time 0 is Thursday, 1 January 1970, and the controller is in India. */
final class Runs {
    static final int DAY = 86_400;
    static final Site LINUX = new Site("linux-1", List.of("big", "linux"), null, 1);
    static final LocalDate FIRST = LocalDate.ofEpochDay(0);

    final List<Entry> entries = new ArrayList<>();
    final List<Moves.Move> moves = new ArrayList<>();
    final List<Gap> gaps = new ArrayList<>();
    final Set<String> underWay = new HashSet<>();

    String label = "linux";
    Held held = new Held(1, List.of(), LINUX);

    /**
     * @param id such as "web/app#1/5" for a block, or "web/app@7" for a freestyle build
     * @param submitted not a number if the wait is unknown
     */
    Runs add(String id, double submitted, double started, double ended, Outcome outcome) {
        boolean never = outcome == Outcome.ABORTED && started == ended;
        boolean unknown = Double.isNaN(submitted);
        RecordedRun run = new RunBuilder(id, 0)
                .label(label)
                .outcome(outcome)
                .waitUnknown(unknown)
                .neverStarted(never)
                .at(unknown ? started : submitted, started, ended);
        entries.add(Entry.of(
                run,
                never ? new Held(1, List.of(), null) : held,
                time -> Instant.ofEpochSecond((long) time).atZone(ZoneId.of("Asia/Kolkata"))));
        return this;
    }

    Runs add(String id, double submitted, double started, double ended) {
        return add(id, submitted, started, ended, Outcome.DONE);
    }

    Runs on(Site site) {
        held = new Held(held.load(), held.resources(), site);
        return this;
    }

    Ledger ledger() {
        return new Ledger(entries, underWay, new Moves(moves));
    }

    Usage usage(int from, int to, Policy policy, Audience audience) {
        List<Row> rows = ledger().rows(day -> day.toEpochDay() >= from && day.toEpochDay() <= to);
        return new Usage(FIRST.plusDays(from), FIRST.plusDays(to), DayTotals.of(rows, 0), gaps, policy, audience);
    }

    Map<String, Totals> by(Grouping grouping, int from, int to) {
        return usage(from, to, PolicyReader.defaults(), Audience.ADMINISTRATOR).by(grouping);
    }
}
