package io.jenkins.plugins.fairlane.translation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameFilterTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            release.*              ; release*                ; true
            ^.*?-v1\\..+$          ; *-v1.?*                 ; true
            (?:web|app)-ci|main    ; web-ci app-ci main      ; true
            tests?                 ; tests test              ; true
            release%2F.*.*         ; release%2F*             ; true
            PR-\\d+                ; PR-?*                   ; false
            v[0-9]{2}              ; v*                      ; false
            a,b                    ; a?b                     ; false
            (?i)main               ; ''                      ; false
            (?!main).*             ; ''                      ; false
            ((a|b)c)               ; ''                      ; false
            \\Qa.b\\E              ; ''                      ; false
            """)
    void shouldSayAnExpressionAsPatternsThatTakeNoLess(String expression, String patterns, boolean exact) {
        NameFilter filter = NameFilter.of(expression);

        assertThat(String.join(" ", filter.patterns())).isEqualTo(patterns);
        assertThat(filter.exact()).isEqualTo(exact);
    }
}
