package io.jenkins.plugins.fairlane.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.controller.Problems;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Tests on a fresh farm, in which Fairlane must never have had to fall back. */
public abstract class FarmTest extends SharedJenkinsTest {
    protected TestFarm farm;

    @BeforeEach
    void createFarm() throws Exception {
        farm = new TestFarm(rule);
    }

    @AfterEach
    void shouldNeverHaveFallenBack() throws Exception {
        farm.abortAll();
        assertThat(Problems.get().getMessages()).isEmpty();
    }
}
