package io.jenkins.plugins.fairlane.engine.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            Link         ; Link              ; true
            Link         ; Build/Link/node   ; true
            Link         ; Build/Linking     ; false
            Test *, Link ; Checks/Test linux ; true
            Build/Link   ; Build/Link        ; true
            Build/Link   ; Deploy/Link       ; false
            *            ; ''                ; false
            """)
    void shouldMatchAnyStageAroundABlock(String stage, String block, boolean applies) {
        assertThat(spec(List.of(Map.of("stage", stage, "load", 2)), Map.of(), block, "")
                        .load())
                .isEqualTo(applies ? 2 : 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            mac          ; mac                    ; true
            mac          ; arm&&mac               ; true
            mac          ; macos                  ; false
            mac          ; mac || linux           ; false
            mac          ; !mac                   ; false
            mac          ; (mac || linux) && !x86 ; false
            mac          ; ''                     ; false
            mac || linux ; linux && docker        ; true
            mac && arm   ; mac                    ; false
            '"big mac"'  ; big mac                ; true
            """)
    void shouldMatchALabelThatAllowsNoOtherAgent(String label, String asked, boolean applies) {
        assertThat(spec(List.of(Map.of("label", label, "load", 2)), Map.of(), "", asked)
                        .load())
                .isEqualTo(applies ? 2 : 1);
    }

    @Test
    void shouldLetABindingRuleWinAndSayWhatItReplaced() {
        TaskSpec spec = spec(
                List.of(
                        Map.of("jobs", "**", "load", 9, "estimate", 9, "maxAgents", 9),
                        Map.of(
                                "jobs",
                                "**",
                                "binding",
                                true,
                                "load",
                                4,
                                "priority",
                                "low",
                                "maxBuilds",
                                2,
                                "exclusive",
                                false,
                                "resources",
                                "rig")),
                Map.of(
                        "load",
                        1,
                        "priority",
                        "urgent",
                        "maxBuilds",
                        5,
                        "exclusive",
                        false,
                        "estimate",
                        60,
                        "resources",
                        "rig: 0"),
                "",
                "");

        assertThat(spec)
                .extracting(
                        TaskSpec::load,
                        TaskSpec::priority,
                        TaskSpec::prioritySource,
                        TaskSpec::maxBuilds,
                        TaskSpec::estimate,
                        TaskSpec::maxAgents)
                .containsExactly(4, 4, PrioritySource.RULE, 2, 60.0, 9);
        assertThat(spec.loweredRequests())
                .containsExactly(
                        "priority 1 is replaced by 4, which a binding rule sets",
                        "load 1 is replaced by 4, which a binding rule sets",
                        "maxBuilds 5 is replaced by 2, which a binding rule sets",
                        "resources rig: 0 is replaced by rig: 1, which a binding rule sets");
    }

    @Test
    void shouldNeverLiftALimitThatAnAuthorSet() {
        TaskSpec spec = spec(
                List.of(Map.of("jobs", "**", "binding", true, "maxBuilds", 3, "maxAgents", 3, "resources", "rig: 0")),
                Map.of("maxBuilds", 1, "maxAgents", 2, "resources", "rig: 2"),
                "",
                "");

        assertThat(spec)
                .extracting(
                        TaskSpec::maxBuilds,
                        TaskSpec::maxAgents,
                        own -> own.resources().of("rig"),
                        TaskSpec::loweredRequests)
                .containsExactly(1, 2, 2L, List.of());
    }

    private static TaskSpec spec(List<Map<String, ?>> rules, Map<String, ?> options, String block, String label) {
        Policy policy =
                PolicyReader.read(Map.of("rules", rules, "resources", List.of(Map.of("name", "rig", "total", 2))));
        TaskRequest request =
                new TaskRequest(Options.parse(options), Options.NONE, Options.NONE, BuildFacts.NONE, null);
        return TaskSpec.of(policy, "job", request.at(block, label), policy.topLevel());
    }
}
