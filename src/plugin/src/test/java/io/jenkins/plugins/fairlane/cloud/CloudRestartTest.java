package io.jenkins.plugins.fairlane.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.model.Node;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.TestExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class CloudRestartTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldKeepTheLineAndOrderNothingTwice() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule);
            farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);
            rule.jenkins.clouds.add(new TestCloud("k8s", "pod").cap(2).startingIn(-1));
            farm.block("starting", "pod-a", "priority: 5");
            farm.freestyle("also-starting", "pod", "priority: 5");
            farm.block("low", "pod-b", "priority: 5");
            farm.block("urgent", "pod-z", "priority: 1");
            rule.jenkins.save();
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            TestCloud cloud = (TestCloud) rule.jenkins.getCloud("k8s");
            assertThat(farm.reason("starting")).contains("its pod is starting");
            assertThat(farm.reason("urgent")).contains("first in line");
            cloud.startingIn(0).connect("pod-a");
            cloud.connect("pod");
            farm.settle();
            farm.finishAll();
            assertThat(cloud.orders()).containsExactly("pod-a", "pod", "pod-z", "pod-b");
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    /** Or the farm's clock would jump once Jenkins is up, past the time that an agent has for starting. */
    @TestExtension
    public static final class FarmTime {
        @Initializer(after = InitMilestone.EXTENSIONS_AUGMENTED, before = InitMilestone.JOB_LOADED)
        public static void set() {
            if (!ExtensionList.lookup(FarmTime.class).isEmpty()) {
                TestClock.follow(() -> TestClock.START);
            }
        }
    }
}
