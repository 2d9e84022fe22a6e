package io.jenkins.plugins.fairlane.page;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Functions;
import hudson.model.Api;
import hudson.model.ModelObject;
import io.jenkins.plugins.fairlane.hold.HoldRequest;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.StaplerResponse2;
import org.kohsuke.stapler.interceptor.RequirePOST;

/** The page at {@code /fairlane/holds/}, and its API. */
@Restricted(NoExternalUse.class)
public final class HoldsPage implements ModelObject {

    @Override
    public String getDisplayName() {
        return "Holds";
    }

    public Holds holds() {
        return new Holds();
    }

    public Api getApi() {
        return new Api(new Holds());
    }

    @RequirePOST
    public void doPlace(StaplerRequest2 request, StaplerResponse2 response) throws IOException {
        try {
            Holds holds = new Holds();
            HoldRow row = holds.place(typedIn(request));
            response.setContentType("application/json;charset=UTF-8");
            Map<String, Object> answer = new TreeMap<>(
                    Map.of("id", row.id(), "from", row.from(), "until", row.until(), "saved", holds.isSaved()));
            response.getWriter().write(new ObjectMapper().writeValueAsString(answer));
        } catch (RefusedException refusal) {
            refusal.sendTo(response);
        }
    }

    @RequirePOST
    public void doLift(@QueryParameter @Nullable String id, StaplerResponse2 response) throws IOException {
        try {
            new Holds().lift(id);
            response.setStatus(HttpServletResponse.SC_NO_CONTENT);
        } catch (RefusedException refusal) {
            refusal.sendTo(response);
        }
    }

    /** For the page's forms. After a refusal it is shown again, with what was typed. */
    @RequirePOST
    public void doSubmit(StaplerRequest2 request, StaplerResponse2 response) throws IOException, ServletException {
        try {
            String id = request.getParameter("id");
            if (id == null) {
                new Holds().place(typedIn(request));
            } else {
                new Holds().lift(id);
            }
            response.sendRedirect2(".");
        } catch (RefusedException refusal) {
            response.setStatus(refusal.status());
            request.setAttribute("refusal", Functions.capitalize(refusal.getMessage()));
            request.getView(this, "index.jelly").forward(request, response);
        }
    }

    private static HoldRequest typedIn(StaplerRequest2 request) {
        return new HoldRequest(
                request.getParameter("kind"),
                request.getParameter("name"),
                request.getParameter("reason"),
                request.getParameter("from"),
                request.getParameter("until"));
    }
}
