package io.jenkins.plugins.fairlane.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.controller.Problems;
import jenkins.model.Jenkins;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** Tests on a fresh farm, in which Fairlane must never have had to fall back. */
@WithJenkins
public abstract class FarmTest {
    protected TestFarm farm;
    protected Jenkins jenkins;

    @BeforeEach
    void createFarm(JenkinsRule rule) throws Exception {
        farm = new TestFarm(rule);
        jenkins = rule.jenkins;
    }

    @AfterEach
    void shouldNeverHaveFallenBack() throws Exception {
        farm.abortAll();
        assertThat(Problems.get().getMessages()).isEmpty();
    }
}
