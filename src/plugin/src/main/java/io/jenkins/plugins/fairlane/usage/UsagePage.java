package io.jenkins.plugins.fairlane.usage;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import hudson.model.ModelObject;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.recording.Days;
import io.jenkins.plugins.fairlane.recording.Rebuild;
import io.jenkins.plugins.fairlane.recording.Recorder;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.usage.Grouping;
import io.jenkins.plugins.fairlane.report.usage.Measure;
import io.jenkins.plugins.fairlane.report.usage.Totals;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.StaplerProxy;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.StaplerResponse2;
import org.kohsuke.stapler.interceptor.RequirePOST;
import org.kohsuke.stapler.verb.GET;

/** The page at {@code /fairlane/usage/}. It names every team and label, so it is for those who may see the system's settings. */
@Restricted(NoExternalUse.class)
public final class UsagePage implements ModelObject, StaplerProxy {
    private static final int WEEK = 7;

    private @Nullable String fault;

    @Override
    public Object getTarget() {
        Jenkins.get().checkAnyPermission(Jenkins.SYSTEM_READ, Jenkins.MANAGE);
        return this;
    }

    @Override
    public String getDisplayName() {
        return "Usage";
    }

    /** Null if the request's days make no period; {@link #fault} then says why. */
    public @Nullable Periods periods(StaplerRequest2 request) throws IOException {
        try {
            Days period = new Days(Days.today().minusDays(WEEK - 1), Days.today())
                    .changedTo(request.getParameter("from"), request.getParameter("to"));
            Days other = period.before().changedTo(request.getParameter("otherFrom"), request.getParameter("otherTo"));
            return Periods.read(period, other);
        } catch (InvalidInputException refusal) {
            fault = "Nothing can be shown: " + refusal.getMessage() + ".";
            return null;
        }
    }

    public @Nullable String fault() {
        return fault;
    }

    /** Where the figures from before Fairlane's own come from. */
    public @Nullable String source() {
        return Optional.ofNullable(Rebuild.get().progress())
                .orElse(Rebuild.get().summary());
    }

    /** The last day that lacks past builds, if either period reaches back to it. */
    public @Nullable LocalDate lastUnreadDay(Periods periods) {
        return Rebuild.get()
                .lastUnreadDay()
                .filter(last -> !periods.period().from().isAfter(last)
                        || !periods.other().from().isAfter(last))
                .orElse(null);
    }

    @RequirePOST
    public HttpResponse doReadYear() {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        Rebuild.get().requestYear();
        return HttpResponses.redirectToDot();
    }

    @GET
    public void doCsv(StaplerRequest2 request, StaplerResponse2 response) throws IOException {
        Periods periods = periods(request);
        if (periods == null) {
            response.sendError(HttpServletResponse.SC_BAD_REQUEST, fault);
            return;
        }
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment; filename=fairlane-usage.csv");
        response.getWriter().write(periods.csv());
    }

    /**
     * The totals of one period beside those of another.
     *
     * @param unreadable the days whose totals are left out
     */
    public record Periods(Days period, DayTotals totals, Days other, DayTotals otherTotals, Set<LocalDate> unreadable) {
        static Periods read(Days period, Days other) throws IOException {
            Set<LocalDate> lost = new TreeSet<>();
            return new Periods(
                    period,
                    Recorder.get().totals(period, lost::add),
                    other,
                    Recorder.get().totals(other, lost::add),
                    lost);
        }

        public List<Measure> measures() {
            return Measure.ALL;
        }

        /** By the name of the grouping. Those who used most come first. */
        public Map<String, List<Row>> tables() {
            Map<String, List<Row>> tables = new LinkedHashMap<>();
            for (Grouping grouping : Grouping.values()) {
                Map<String, Totals> now = totals.by(grouping);
                Map<String, Totals> then = otherTotals.by(grouping);
                List<Row> rows = Stream.concat(now.keySet().stream(), then.keySet().stream())
                        .distinct()
                        .map(name -> new Row(
                                name, now.getOrDefault(name, Totals.NONE), then.getOrDefault(name, Totals.NONE)))
                        .sorted(Comparator.comparingDouble(row -> -row.totals().executorSeconds()))
                        .toList();
                if (!rows.isEmpty()) {
                    tables.put(Keys.word(grouping), rows);
                }
            }
            return tables;
        }

        String csv() throws IOException {
            List<List<String>> lines = new ArrayList<>();
            lines.add(Stream.concat(
                            Stream.of("from", "to", "by", "name"),
                            measures().stream().map(Measure::key))
                    .toList());
            tables().forEach((grouping, rows) -> rows.forEach(row -> lines.addAll(List.of(
                    line(period, grouping, row.name(), row.totals()),
                    line(other, grouping, row.name(), row.other())))));
            return new CsvMapper().writeValueAsString(lines);
        }

        private List<String> line(Days days, String grouping, String name, Totals sums) {
            // A spreadsheet would run a name that begins like a formula.
            String text = name.replaceFirst("^(?=\\s*[-=+@])", "'");
            return Stream.concat(
                            Stream.of(days.from().toString(), days.to().toString(), grouping, text),
                            measures().stream().map(measure -> measure.plain(sums)))
                    .toList();
        }

        /** One team, label or resource. */
        public record Row(String name, Totals totals, Totals other) {}
    }
}
