package io.jenkins.plugins.fairlane.settings;

import hudson.model.Descriptor;
import hudson.model.Job;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.engine.policy.Hours;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.options.TableForm;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** Describes a kind of entry, such as a pool. The checks here also say what a value would do on this controller. */
@Restricted(NoExternalUse.class)
public abstract class EntryDescriptor extends Descriptor<PolicyEntry> implements TableForm {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("EEE d MMM HH:mm", Locale.ENGLISH);

    private static final int MOST_PATTERNS = 20;
    private static final int MOST_JOBS = 5;

    @Override
    public Table table() {
        return PolicyKeys.TOP_LEVEL.lists().stream()
                .filter(list -> clazz.getSimpleName().equalsIgnoreCase(list.kind() + "Entry"))
                .findAny()
                .orElseThrow();
    }

    /** Jenkins' own search for a global page fails on a record. */
    @Override
    public @Nullable String getGlobalConfigPage() {
        return null;
    }

    /** A key that the top level has too is explained there, unless it has help of its own. */
    @Override
    public @Nullable String getHelpFile(@Nullable String key) {
        String own = super.getHelpFile(key);
        return own == null && key != null ? FairlaneSettings.get().getHelpFile(key) : own;
    }

    /** What a saved entry names in vain; null if nothing. */
    public @Nullable String unmatched(@Nullable Map<?, ?> texts) {
        return texts == null ? null : Unmatched.get().in(table(), texts);
    }

    /** Also warns of a value that is valid in itself, but unlikely to work. */
    static <T> FormValidation check(Key<T> key, @Nullable String value, Predicate<T> works, String warning) {
        Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
        return TableForm.check(
                key, value, valid -> works.test(valid) ? FormValidation.ok() : FormValidation.warning(warning));
    }

    boolean anyAgentHas(Set<String> labels) {
        return Stream.concat(Stream.of(Jenkins.get()), Jenkins.get().getNodes().stream())
                .anyMatch(node -> !Collections.disjoint(PoolLabels.ownLabels(node), labels));
    }

    /** Shows the next period, since a schedule that was written for a trigger matches single minutes. */
    @POST
    public FormValidation doCheckHours(@QueryParameter @Nullable String value) {
        Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
        return TableForm.check(Hours.KEY, value, EntryDescriptor::nextPeriod);
    }

    /** Shows what each pattern matches, of the jobs that the user may read. */
    @POST
    public FormValidation doCheckJobs(@QueryParameter @Nullable String value) {
        Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
        return TableForm.check(PolicyKeys.JOBS, value, patterns -> {
            List<String> jobs = Views.allJobs().stream().map(Job::getFullName).toList();
            return FormValidation.aggregate(patterns.each().stream()
                    .limit(MOST_PATTERNS)
                    .map(pattern -> matches(pattern.toString(), jobs.stream().filter(pattern::matches)))
                    .toList());
        });
    }

    @POST
    public FormValidation doCheckView(@QueryParameter @Nullable String value) {
        Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
        return TableForm.check(
                PolicyKeys.VIEW,
                value,
                path -> Views.named(path)
                        .map(view -> matches(path, Views.jobsIn(view).stream()))
                        .orElseGet(() -> FormValidation.warning("There is no view " + path + ".")));
    }

    private static FormValidation matches(String condition, Stream<String> jobs) {
        List<String> matching = jobs.sorted().toList();
        return matching.isEmpty()
                ? FormValidation.warning(condition + " matches no job at the moment."
                        + (condition.matches(".*[*/] .*")
                                ? " Put commas between patterns, since a name may hold a space."
                                : ""))
                : FormValidation.ok(condition + " matches " + Numbers.few(matching, MOST_JOBS) + ".");
    }

    private static FormValidation nextPeriod(Hours hours) {
        Instant now = SchedulerClock.get().toWall(SchedulerClock.get().now());
        ZoneId zone = ZoneId.systemDefault();
        ZonedDateTime change = hours.nextChange(now, zone).orElse(null);
        if (hours.include(now, zone)) {
            return FormValidation.ok(
                    change == null ? "Always." : "Now, until " + TIME.format(change) + " (" + change.getZone() + ").");
        }
        if (change == null) {
            return FormValidation.warning("No minute of the next year matches.");
        }
        Optional<ZonedDateTime> end = hours.nextChange(change.toInstant(), zone);
        String period = "Next from " + TIME.format(change)
                + end.map(until -> " to " + TIME.format(until)).orElse("") + " (" + change.getZone() + ").";
        return end.filter(change.plusMinutes(1)::equals).isPresent()
                ? FormValidation.warning(period + " That is one minute; for whole hours, begin the line with *.")
                : FormValidation.ok(period);
    }
}
