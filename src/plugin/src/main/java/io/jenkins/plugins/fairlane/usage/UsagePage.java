package io.jenkins.plugins.fairlane.usage;

import hudson.model.ModelObject;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.recording.Days;
import io.jenkins.plugins.fairlane.recording.Rebuild;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Optional;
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
            return Periods.read(
                    period,
                    period.before().changedTo(request.getParameter("otherFrom"), request.getParameter("otherTo")));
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
}
