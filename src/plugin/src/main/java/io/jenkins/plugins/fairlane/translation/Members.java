package io.jenkins.plugins.fairlane.translation;

import hudson.model.AllView;
import hudson.model.Job;
import hudson.model.View;
import hudson.model.ViewGroup;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.settings.Views;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that one of Priority Sorter's groups would take, and what a rule can say of them.
 *
 * @param mark the name by which jobs and folders join it, if they do
 * @param prefix of their full names
 * @param names patterns on their own names; none if a rule can say nothing of them
 */
record Members(
        Predicate<Job<?, ?>> contains,
        @Nullable String mark,
        String prefix,
        List<String> names,
        @Nullable String view) {
    private static final List<String> ANY_NAME = List.of("*");

    static Members of(ForeignProperty strategy, String group, Translation translation) {
        return switch (strategy.type()) {
            case "AllJobsJobInclusionStrategy" -> new Members(job -> true, null, "", ANY_NAME, null);
            case "FolderBasedJobInclusionStrategy" ->
                new Members(asking(strategy), null, strategy.text("getFolderName"), ANY_NAME, null);
            case "PropertyBasedJobInclusionStrategy" ->
                new Members(asking(strategy), strategy.text("getName"), "", List.of(), null);
            case "ViewBasedJobInclusionStrategy" -> ofView(strategy, group, translation);
            default -> listed(asking(strategy), group, translation);
        };
    }

    /** @param folderMark that of the folder, or of the nearest marked one around it */
    Selection within(String folder, @Nullable String folderMark) {
        if (mark != null) {
            return mark.equals(folderMark) ? Selection.below(folder) : Selection.NONE;
        }
        if (folder.startsWith(prefix)) {
            String below = Selection.pattern(folder) + "**";
            return new Selection(
                    names.stream()
                            .map(name -> "*".equals(name) ? below : below + "/" + name)
                            .toList(),
                    view);
        }
        return prefix.startsWith(folder)
                ? new Selection(List.of(Selection.pattern(prefix) + "*/**"), null)
                : Selection.NONE;
    }

    /** Whether it is taken only because its name begins as the folder's does. */
    boolean isOutsideFolder(Job<?, ?> member) {
        return !prefix.isEmpty()
                && !prefix.endsWith("/")
                && !member.getFullName().startsWith(prefix + "/");
    }

    private static Members listed(Predicate<Job<?, ?>> contains, String group, Translation translation) {
        translation.say(
                Remark.Kind.LATER,
                group + " cannot be said as a pattern, so its rules list today's jobs. Add new ones by hand");
        return new Members(contains, null, "", List.of(), null);
    }

    /** Asking the strategy would list the view anew for each job. */
    private static Members ofView(ForeignProperty strategy, String group, Translation translation) {
        String path = strategy.text("getViewName");
        View view = viewAt(path);
        if (view == null) {
            view = Jenkins.get().getPrimaryView();
            translation.say(
                    Remark.Kind.NEVER,
                    group + " names a view that is gone, so it takes the default view's jobs, as do its rules");
            path = view.getViewName();
        }
        Set<String> listed = view instanceof AllView ? null : Views.jobsIn(view);
        Members all = new Members(
                job -> listed == null || listed.contains(job.getFullName()),
                null,
                "",
                ANY_NAME,
                listed == null ? null : path);
        String filter = strategy.text("getJobPattern");
        try {
            return strategy.is("isUseJobFilter") && !filter.isBlank()
                    ? all.filtered(Pattern.compile(filter), group, translation)
                    : all;
        } catch (PatternSyntaxException matchesNothing) {
            return new Members(job -> false, null, "", List.of(), null);
        }
    }

    /** Unlike a rule, Priority Sorter does not look into folders. */
    private static @Nullable View viewAt(String path) {
        Object found = Jenkins.get();
        for (String name : path.split("/")) {
            found = found instanceof ViewGroup group ? group.getView(name) : null;
        }
        return found instanceof View view ? view : null;
    }

    private Members filtered(Pattern expression, String group, Translation translation) {
        NameFilter filter = NameFilter.of(expression.pattern());
        List<String> patterns =
                filter.patterns().stream().filter(name -> !name.isEmpty()).toList();
        Members some = new Members(
                contains.and(job -> expression.matcher(job.getName()).matches()), null, "", patterns, view);
        if (!filter.exact()) {
            Predicate<Job<?, ?>> matched = some.within("", null).matcher();
            if (patterns.isEmpty()
                    || translation.jobs().stream().anyMatch(job -> matched.test(job) != some.contains.test(job))) {
                return listed(some.contains, group, translation);
            }
            translation.say(
                    Remark.Kind.LATER,
                    group + " cannot be said exactly as a pattern. " + String.join(", ", patterns)
                            + " takes the same jobs today, but may take new ones that its filter would not");
        }
        if (patterns.stream().anyMatch(name -> !name.startsWith("*"))
                && translation.jobs().stream().anyMatch(job -> Branches.projectOf(job) != null)) {
            translation.say(
                    Remark.Kind.LATER,
                    group
                            + " filters by name, and its rules also take a new branch whose name matches only after a slash");
        }
        return some;
    }

    /** Through {@code contains(DecisionLogger, Job)}, with a logger that keeps nothing. */
    private static Predicate<Job<?, ?>> asking(ForeignProperty strategy) {
        Class<?> type = strategy.property().getClass();
        return job -> {
            try {
                Class<?> logger = type.getClassLoader().loadClass("jenkins.advancedqueue.DecisionLogger");
                Object silent = Proxy.newProxyInstance(
                        logger.getClassLoader(), new Class<?>[] {logger}, (self, method, arguments) -> self);
                return Boolean.TRUE.equals(
                        type.getMethod("contains", logger, Job.class).invoke(strategy.property(), silent, job));
            } catch (ReflectiveOperationException failure) {
                throw new InvalidInputException(
                        "Priority Sorter does not say which jobs " + strategy.type() + " takes: " + failure);
            }
        };
    }
}
