package io.jenkins.plugins.fairlane.usage;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import hudson.model.ModelObject;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.recording.Days;
import io.jenkins.plugins.fairlane.recording.Rebuild;
import io.jenkins.plugins.fairlane.recording.RecordedUsage;
import io.jenkins.plugins.fairlane.report.usage.Audience;
import io.jenkins.plugins.fairlane.report.usage.Comparison;
import io.jenkins.plugins.fairlane.report.usage.Export;
import io.jenkins.plugins.fairlane.report.usage.Tables;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.StaplerResponse2;
import org.kohsuke.stapler.interceptor.RequirePOST;
import org.kohsuke.stapler.verb.GET;

/** The page at {@code /fairlane/usage/}. Whoever may not see the system's settings sees only the jobs that they may read. */
@Restricted(NoExternalUse.class)
public final class UsagePage implements ModelObject {
    private static final int WEEK = 7;

    private final Audience reader = CurrentUser.current();
    private @Nullable String fault;

    @Override
    public String getDisplayName() {
        return "Usage";
    }

    /** Null if the request's days make no period; {@link #fault} then says why. */
    public @Nullable Periods periods(StaplerRequest2 request) throws IOException {
        Days period;
        Days other;
        try {
            period = new Days(Days.today().minusDays(WEEK - 1), Days.today())
                    .changedTo(request.getParameter("from"), request.getParameter("to"));
            other = period.before().changedTo(request.getParameter("otherFrom"), request.getParameter("otherTo"));
        } catch (InvalidInputException refusal) {
            fault = "Nothing can be shown: " + refusal.getMessage() + ".";
            return null;
        }
        return new Periods(
                period, other, new Comparison(RecordedUsage.of(period, reader), RecordedUsage.of(other, reader)));
    }

    public @Nullable String fault() {
        return fault;
    }

    public boolean showsTheFarm() {
        return reader.seesTheFarm();
    }

    /** Where the figures from before Fairlane's own come from. It counts the whole farm's builds. */
    public @Nullable String source() {
        return showsTheFarm()
                ? Optional.ofNullable(Rebuild.get().progress())
                        .orElse(Rebuild.get().summary())
                : null;
    }

    /** Whether either period reaches back to days whose builds are read only on request. */
    public boolean lacksTheYear(Periods periods) {
        return Rebuild.get()
                .lastUnreadDay()
                .filter(last -> !periods.period().from().isAfter(last)
                        || !periods.other().from().isAfter(last))
                .isPresent();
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
            refuse(request, response);
            return;
        }
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment; filename=fairlane-usage.csv");
        response.getWriter().write(new CsvMapper().writeValueAsString(Export.csv(periods.comparison())));
    }

    @GET
    public void doJson(StaplerRequest2 request, StaplerResponse2 response) throws IOException {
        Periods periods = periods(request);
        response.setStatus(periods == null ? HttpServletResponse.SC_BAD_REQUEST : HttpServletResponse.SC_OK);
        response.setContentType("application/json;charset=UTF-8");
        Object document = periods == null
                ? Map.of("error", String.valueOf(fault))
                : Export.json(periods.comparison(), ZoneId.systemDefault());
        response.getWriter().write(new ObjectMapper().writeValueAsString(document));
    }

    /** Who has pressed the form's button gets the form back, with the message. */
    private void refuse(StaplerRequest2 request, StaplerResponse2 response) throws IOException {
        if (request.hasParameter("fromForm")) {
            response.sendRedirect2(request.getContextPath() + "/fairlane/usage/?" + request.getQueryString());
        } else {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            response.setContentType("text/plain;charset=UTF-8");
            response.getWriter().println(fault);
        }
    }

    /** One period beside another. */
    public record Periods(Days period, Days other, Comparison comparison) {
        public List<Tables.Table> tables() {
            return Tables.of(comparison, Days.today());
        }

        /** @param label null or empty for those with the most waiting */
        public WaitCharts charts(@Nullable String label) {
            return new WaitCharts(comparison.waitsByHour(), Objects.toString(label, ""));
        }
    }
}
