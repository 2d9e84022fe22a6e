package io.jenkins.plugins.fairlane.page;

import hudson.Extension;
import hudson.model.Api;
import hudson.model.RootAction;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.migration.ImportPage;
import io.jenkins.plugins.fairlane.recording.Rebuild;
import io.jenkins.plugins.fairlane.recording.RecordedScenario;
import io.jenkins.plugins.fairlane.settings.Unmatched;
import io.jenkins.plugins.fairlane.usage.UsagePage;
import io.jenkins.plugins.fairlane.whatif.WhatIfPage;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.Stapler;
import org.kohsuke.stapler.StaplerResponse2;
import org.kohsuke.stapler.interceptor.RequirePOST;
import org.kohsuke.stapler.verb.GET;

/** The page at {@code /fairlane/}. Jenkins lets nobody reach it without Overall/Read. */
@Extension
@Restricted(NoExternalUse.class)
public final class FairlanePage implements RootAction {
    private static final int MOST_ROWS = 100;

    @Override
    public String getIconFileName() {
        return "symbol-layers-outline plugin-ionicons-api";
    }

    @Override
    public String getDisplayName() {
        return "Fairlane";
    }

    @Override
    public String getUrlName() {
        return "fairlane";
    }

    /** @param search null for every task */
    public Overview overview(@Nullable String search) {
        return new Overview(new QueueFilter(Objects.toString(search, "").strip(), "", "", "", "", 0, MOST_ROWS));
    }

    /** The same without a limit. */
    public static Overview whole(String search) {
        return new Overview(new QueueFilter(search.strip(), "", "", "", "", 0, Integer.MAX_VALUE));
    }

    public Api getApi() {
        try {
            return new Api(new Overview(QueueFilter.of(Stapler.getCurrentRequest2())));
        } catch (InvalidInputException fault) {
            throw HttpResponses.errorWithoutStack(HttpServletResponse.SC_BAD_REQUEST, fault.getMessage());
        }
    }

    @GET
    public void doMetrics(StaplerResponse2 response) throws IOException {
        response.setContentType(Metrics.CONTENT_TYPE);
        response.getWriter().write(new Metrics().write());
    }

    /** @param id of a queue item */
    @RequirePOST
    public void doRunNext(@QueryParameter @Nullable String id, @QueryParameter boolean undo, StaplerResponse2 response)
            throws IOException {
        try {
            RunNext.change(id, undo);
            response.setStatus(HttpServletResponse.SC_NO_CONTENT);
        } catch (RefusedException refusal) {
            refusal.sendTo(response);
        }
    }

    @GET
    public void doScenario(@QueryParameter String from, @QueryParameter String to, StaplerResponse2 response)
            throws IOException {
        RecordedScenario.download(from, to, response);
    }

    public WhatIfPage getWhatIf() {
        return WhatIfPage.get();
    }

    public HoldsPage getHolds() {
        return new HoldsPage();
    }

    public UsagePage getUsage() {
        return new UsagePage();
    }

    public ImportPage getImport() {
        return new ImportPage();
    }

    public boolean canImport() {
        return ImportPage.hasSources();
    }

    public List<String> unmatched() {
        return Unmatched.get().lines();
    }

    public @Nullable String rebuilding() {
        return Rebuild.get().progress();
    }
}
