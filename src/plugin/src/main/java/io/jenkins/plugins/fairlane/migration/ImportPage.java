package io.jenkins.plugins.fairlane.migration;

import hudson.util.HttpResponses;
import io.jenkins.plugins.fairlane.controller.AdministratorsPage;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.translation.Translation;
import io.jenkins.plugins.fairlane.whatif.WhatIfPage;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.interceptor.RequirePOST;

/** The page at {@code /fairlane/import/}. It changes Fairlane's settings only, and never a job or the other plugins. */
@Restricted(NoExternalUse.class)
public final class ImportPage extends AdministratorsPage {
    private @Nullable String fault;

    public static boolean hasSources() {
        return Translation.hasSources();
    }

    @Override
    public String getDisplayName() {
        return "Import";
    }

    /** Null if a plugin cannot be read, or the result is no valid policy; {@link #fault} then says why. */
    public @Nullable Proposal proposal() {
        try {
            return new Proposal();
        } catch (InvalidInputException | ForeignProperty.Unreadable refusal) {
            fault = "Nothing can be imported: " + refusal.getMessage();
            return null;
        }
    }

    public @Nullable String fault() {
        return fault;
    }

    public boolean isEnforced() {
        return FairlaneSettings.get().policy().enforced();
    }

    /** @param step compare, import or enforce */
    @RequirePOST
    public HttpResponse doApply(@QueryParameter(required = true) String step) {
        if (!Set.of("compare", "import", "enforce").contains(step)) {
            return HttpResponses.errorWithoutStack(
                    HttpServletResponse.SC_BAD_REQUEST, "step must be compare, import or enforce");
        }
        Proposal proposal = proposal();
        if (proposal == null) {
            return HttpResponses.redirectToDot();
        }
        if ("compare".equals(step)) {
            WhatIfPage.get().tryDraft(new WhatIfPage.Draft("the imported policy", proposal.policy()));
            return HttpResponses.redirectViaContextPath("fairlane/whatIf/");
        }
        Map<String, Object> settings = proposal.settings();
        if ("enforce".equals(step)) {
            settings.put(PolicyKeys.MODE.name(), Keys.word(Mode.ENFORCE));
        }
        FairlaneSettings.get().apply(settings);
        return HttpResponses.redirectViaContextPath("fairlane/");
    }
}
