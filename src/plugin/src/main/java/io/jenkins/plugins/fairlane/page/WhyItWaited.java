package io.jenkins.plugins.fairlane.page;

import hudson.Extension;
import hudson.model.Actionable;
import hudson.model.InvisibleAction;
import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.ActionFactory;
import io.jenkins.plugins.fairlane.controller.ReadableItems;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.Activity;
import io.jenkins.plugins.fairlane.status.BuildWaits;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** On a build's page and in its API: why its tasks waited, and who had their agents, as far as the user may know. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class WhyItWaited extends InvisibleAction {
    private static final int MOST_BUILDS = 5;
    private static final Pattern BUILD = Pattern.compile("(?s)(.*)#(\\d{1,9})");

    private final BuildWaits stored;

    private WhyItWaited(BuildWaits stored) {
        this.stored = stored;
    }

    /** The longest first. */
    @Exported(visibility = 2)
    public List<WaitRow> getWaits() {
        Viewer viewer = new Viewer();
        Map<String, Optional<BuildLink>> links = new HashMap<>();
        return stored.waits().stream()
                .sorted(Comparator.comparingDouble(BuildWaits.Wait::seconds).reversed())
                .map(wait -> new WaitRow(
                        wait.block(),
                        wait.seconds(),
                        wait.reasons().entrySet().stream()
                                .map(part -> new ReasonRow(part.getKey(), part.getValue()))
                                .toList(),
                        teams(wait, viewer),
                        wait.builds().stream()
                                .flatMap(id -> links.computeIfAbsent(id, WhyItWaited::link).stream())
                                .limit(MOST_BUILDS)
                                .toList()))
                .toList();
    }

    @Exported(visibility = 2)
    public int getOmittedWaits() {
        return stored.omitted();
    }

    private static List<TeamPart> teams(BuildWaits.Wait wait, Viewer viewer) {
        Policy policy = FairlaneSettings.get().policy();
        Map<String, Double> shown = new LinkedHashMap<>();
        wait.teams()
                .forEach((team, seconds) -> shown.merge(
                        viewer.knowsTeam(team, policy) ? team : Activity.OTHER_TEAMS, seconds, Double::sum));
        double all = shown.values().stream().mapToDouble(Double::doubleValue).sum();
        return shown.entrySet().stream()
                .map(team -> new TeamPart(team.getKey(), team.getValue() / all))
                .sorted(Comparator.comparing(TeamPart::isRest)
                        .thenComparing(TeamPart::share, Comparator.reverseOrder()))
                .toList();
    }

    /** Empty unless the user may read its job. It loads no build. */
    private static Optional<BuildLink> link(String id) {
        Matcher parts = BUILD.matcher(id);
        if (!parts.matches() || !(ReadableItems.named(parts.group(1)).orElse(null) instanceof Job<?, ?> job)) {
            return Optional.empty();
        }
        int number = Integer.parseInt(parts.group(2));
        return Optional.of(new BuildLink(job.getFullDisplayName() + " #" + number, job.getUrl() + number + "/"));
    }

    /** @param block empty for a freestyle build, and for a block outside every stage */
    @ExportedBean(defaultVisibility = Overview.ALWAYS)
    public record WaitRow(
            @Exported String block,
            @Exported double seconds,
            @Exported List<ReasonRow> reasons,
            @Exported List<TeamPart> teams,
            @Exported List<BuildLink> builds) {
        public String time() {
            return TimeSpans.exact(seconds);
        }

        public String shares() {
            return teams.stream().map(TeamPart::words).collect(Collectors.joining(", "));
        }
    }

    /** @param reason completes "This task ..." */
    @ExportedBean(defaultVisibility = Overview.ALWAYS)
    public record ReasonRow(
            @Exported String reason, @Exported double seconds) {
        public String time() {
            return TimeSpans.exact(seconds);
        }
    }

    /** @param share of the executor time that was used on the task's agents, from 0 to 1 */
    @ExportedBean(defaultVisibility = Overview.ALWAYS)
    public record TeamPart(@Exported String name, @Exported double share) {
        private boolean isRest() {
            return Activity.OTHER_TEAMS.equals(name);
        }

        private String words() {
            long percent = Math.round(100 * share);
            return (isRest() ? "other teams" : name) + " " + (percent == 0 ? "under 1" : percent) + "%";
        }
    }

    /** @param url below Jenkins' root */
    @ExportedBean(defaultVisibility = Overview.ALWAYS)
    public record BuildLink(@Exported String name, @Exported String url) {}

    @Extension
    public static final class Factory extends ActionFactory<Actionable, WhyItWaited> {
        public Factory() {
            super(Actionable.class, WhyItWaited.class);
        }

        @Override
        public Collection<WhyItWaited> createFor(Actionable target) {
            BuildWaits stored = target instanceof Run<?, ?> build ? BuildWaits.of(build) : null;
            return stored == null ? List.of() : List.of(new WhyItWaited(stored));
        }
    }
}
