package io.jenkins.plugins.fairlane.settings;

import hudson.model.Job;
import hudson.model.TopLevelItem;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Hours;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.options.FormInput;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;

/** Checks of fields that also say what a value would do on this controller. */
final class SettingChecks {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("EEE d MMM HH:mm", Locale.ENGLISH);

    private static final int MOST_PATTERNS = 20;
    private static final int MOST_JOBS = 5;

    private SettingChecks() {}

    /** Also warns of a value that is valid in itself, but unlikely to work. */
    static <T> FormValidation check(Key<T> key, @Nullable String value, Predicate<T> works, String warning) {
        Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
        return ifValid(key, value, valid -> works.test(valid) ? FormValidation.ok() : FormValidation.warning(warning));
    }

    static boolean anyAgentHas(Set<String> labels) {
        return Stream.concat(Stream.of(Jenkins.get()), Jenkins.get().getNodes().stream())
                .anyMatch(node -> !Collections.disjoint(PoolLabels.ownLabels(node), labels));
    }

    /** Shows the next period, since a schedule that was written for a trigger matches single minutes. */
    static FormValidation hours(@Nullable String value) {
        return ifValid(Hours.KEY, value, SettingChecks::nextPeriod);
    }

    /** Shows what each pattern matches, of the jobs that the user may read. */
    static FormValidation jobs(@Nullable String value) {
        Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
        return ifValid(PolicyKeys.JOBS, value, patterns -> {
            List<String> jobs = new ArrayList<>();
            for (Job<?, ?> job : Jenkins.get().allItems(Job.class)) {
                if (job instanceof TopLevelItem) {
                    jobs.add(job.getFullName());
                }
            }
            return FormValidation.aggregate(patterns.each().stream()
                    .limit(MOST_PATTERNS)
                    .map(pattern -> matches(pattern.toString(), jobs.stream().filter(pattern::matches)))
                    .toList());
        });
    }

    static FormValidation view(@Nullable String value) {
        Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
        return ifValid(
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

    private static <T> FormValidation ifValid(Key<T> key, @Nullable String value, Function<T, FormValidation> further) {
        FormValidation verdict = FormInput.check(key, value);
        T valid = verdict.kind == FormValidation.Kind.OK ? key.parse(value) : null;
        return valid == null ? verdict : further.apply(valid);
    }
}
