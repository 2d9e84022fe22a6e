package io.jenkins.plugins.fairlane.testing;

import com.chikli.hudson.plugin.naginator.FixedDelay;
import com.chikli.hudson.plugin.naginator.NaginatorPublisher;
import hudson.model.Descriptor;
import hudson.model.Job;
import hudson.plugins.buildblocker.BuildBlockerProperty;
import hudson.plugins.throttleconcurrents.ThrottleJobProperty;
import hudson.security.FullControlOnceLoggedInAuthorizationStrategy;
import hudson.security.HudsonPrivateSecurityRealm;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import jenkins.security.QueueItemAuthenticatorConfiguration;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkins.plugins.lockableresources.RequiredResourcesProperty;
import org.jenkinsci.plugins.authorizeproject.AuthorizeProjectProperty;
import org.jenkinsci.plugins.authorizeproject.ProjectQueueItemAuthenticator;
import org.jenkinsci.plugins.authorizeproject.strategy.SpecificUsersAuthorizationStrategy;
import org.jvnet.hudson.test.JenkinsRule;

/** Sets up other plugins as their forms would. */
public final class OtherPlugins {
    private static final String USER = "author";

    private OtherPlugins() {}

    /** Limits a job's own builds on the whole farm. */
    public static ThrottleJobProperty throttleJob(int most) {
        return new ThrottleJobProperty(0, most, List.of(), true, "project", false, "", null);
    }

    public static ThrottleJobProperty throttleCategory(String name) {
        return new ThrottleJobProperty(0, 0, List.of(name), true, "category", false, "", null);
    }

    /** Makes this the only category. A limit of 0 is none. */
    public static void defineCategory(String name, int mostPerAgent, int most) {
        ThrottleJobProperty.DescriptorImpl throttle = ThrottleJobProperty.fetchDescriptor();
        throttle.setCategories(List.of(new ThrottleJobProperty.ThrottleCategory(name, mostPerAgent, most, List.of())));
        throttle.save();
    }

    public static RequiredResourcesProperty requireResource(String name) throws Descriptor.FormException {
        LockableResourcesManager.get().createResource(name);
        return new RequiredResourcesProperty(name, null, null, null, null);
    }

    /** Blocks a job while any of these runs anywhere. */
    public static BuildBlockerProperty blockWhileRunning(String jobs) {
        return new BuildBlockerProperty(true, "GLOBAL", "DISABLED", jobs);
    }

    /** Has Naginator retry a failed build once, at once. */
    public static NaginatorPublisher retryOnce() {
        return new NaginatorPublisher("", false, false, false, 1, new FixedDelay(0));
    }

    /** Turns security on, and has a job's builds run as a user who may build anything. */
    public static void runAsUser(Job<?, ?> job, JenkinsRule rule) throws IOException {
        if (QueueItemAuthenticatorConfiguration.get().getAuthenticators().isEmpty()) {
            HudsonPrivateSecurityRealm realm = new HudsonPrivateSecurityRealm(false, false, null);
            rule.jenkins.setSecurityRealm(realm);
            realm.createAccount(USER, UUID.randomUUID().toString());
            rule.jenkins.setAuthorizationStrategy(new FullControlOnceLoggedInAuthorizationStrategy());
            QueueItemAuthenticatorConfiguration.get()
                    .getAuthenticators()
                    .add(new ProjectQueueItemAuthenticator(
                            Set.of(rule.jenkins
                                    .getDescriptorOrDie(SpecificUsersAuthorizationStrategy.class)
                                    .getId()),
                            Set.of()));
        }
        job.addProperty(new AuthorizeProjectProperty(new SpecificUsersAuthorizationStrategy(USER)));
    }
}
