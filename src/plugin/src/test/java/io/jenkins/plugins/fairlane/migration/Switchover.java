package io.jenkins.plugins.fairlane.migration;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.TopLevelItem;
import hudson.model.View;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.plugins.throttleconcurrents.ThrottleJobProperty;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.settings.Views;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import jenkins.model.Jenkins;
import org.htmlunit.html.HtmlButton;
import org.htmlunit.html.HtmlPage;
import org.jvnet.hudson.test.JenkinsRule;

/** Takes a farm from Priority Sorter and Throttle to Fairlane, and plays builds on either side of that. */
final class Switchover {
    /** The job that keeps one agent busy throughout. */
    static final String BLOCKER = "blocker";

    private final TestFarm farm;

    Switchover(TestFarm farm) {
        this.farm = farm;
    }

    void clear() throws Exception {
        Jenkins jenkins = farm.rule().jenkins;
        for (TopLevelItem item : jenkins.getItems(item -> !BLOCKER.equals(item.getName()))) {
            item.delete();
        }
        for (View view : jenkins.getViews()) {
            if (!view.isDefault()) {
                jenkins.deleteView(view);
            }
        }
        RealSorter.set("Absolute", 5, 3, List.of());
        ThrottleJobProperty.fetchDescriptor().setCategories(List.of());
        farm.policy("mode: observe");
    }

    HtmlPage open() throws Exception {
        JenkinsRule.WebClient browser = farm.rule().createWebClient().withJavaScriptEnabled(false);
        browser.getOptions().setCssEnabled(false);
        return browser.goTo("fairlane/import/");
    }

    /** Returns the page as it was before the button was pressed. */
    HtmlPage importAll() throws Exception {
        HtmlPage page = open();
        HtmlButton button = open().querySelector("button[value=import]");
        if (button != null) {
            button.click();
        }
        return page;
    }

    /** Fairlane enforces, and neither plugin is asked. */
    <T> T withoutThePlugins(Callable<T> work) throws Exception {
        ExtensionList<QueueTaskDispatcher> dispatchers = QueueTaskDispatcher.all();
        List<QueueTaskDispatcher> theirs = dispatchers.stream()
                .filter(one -> one.getClass().getName().matches(".*(throttleconcurrents|advancedqueue).*"))
                .toList();
        assertThat(theirs).hasSize(2);
        Patience.await("the views", () -> {
            Policy policy = FairlaneSettings.get().policy();
            return policy.views().equals(Views.jobsIn(policy.viewNames()));
        });
        dispatchers.removeAll(theirs);
        try {
            FairlaneSettings.get().setMode("enforce");
            farm.settle();
            return work.call();
        } finally {
            theirs.forEach(one -> dispatchers.add(0, one));
        }
    }

    /** The builds arrive one by one, and then whatever has stood longest at a gate goes on. Returns what stands after each step. */
    List<String> play(List<Request> builds) throws Exception {
        List<String> steps = new ArrayList<>();
        Set<String> standing = new LinkedHashSet<>();
        for (int step = 0; step < builds.size() || !standing.isEmpty(); step++) {
            if (step < builds.size()) {
                builds.get(step).submit();
                farm.settle();
            } else {
                farm.finish(standing.iterator().next());
            }
            if (!FairlaneSettings.get().policy().enforced()) {
                // Throttle tells nobody when it would let a build start.
                farm.periodicPass();
            }
            // No order may depend on how long builds have waited or run.
            farm.advance(step % 5 * 900);
            Set<String> now = new TreeSet<>(farm.running().keySet());
            now.remove(BLOCKER);
            standing.retainAll(now);
            standing.addAll(now);
            steps.add(now.toString());
        }
        assertThat(farm.rule().jenkins.getQueue().getItems()).isEmpty();
        return steps;
    }
}
