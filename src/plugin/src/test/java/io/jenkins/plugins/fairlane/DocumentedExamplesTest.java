package io.jenkins.plugins.fairlane;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.yaml.YamlSource;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.SharedJenkinsTest;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jenkinsci.plugins.pipeline.modeldefinition.parser.Converter;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.Test;

/** Keeps the examples in the README and the manual true. */
class DocumentedExamplesTest extends SharedJenkinsTest {
    private static final Path PROJECT = Path.of("../..");

    @Test
    void shouldCompileEveryJenkinsfileAndRunThoseOfTheReference() throws Exception {
        CpsFlowDefinition.DescriptorImpl editor = jenkins.getDescriptorByType(CpsFlowDefinition.DescriptorImpl.class);
        WorkflowJob edited = rule.createProject(WorkflowJob.class);
        // Compiling also checks every option's name and constant value.
        assertThat(examples("groovy", pages())).isNotEmpty().allSatisfy(script -> {
            assertThat(editor.doCheckScriptCompile(edited, script).toString())
                    .as(script)
                    .contains("\"success\"");
            if (script.contains("pipeline {")) {
                assertThat(Converter.scriptToPipelineDef(script)).as(script).isNotNull();
            }
        });

        jenkins.setLabelString("linux perf");
        for (String script : examples("groovy", List.of(PROJECT.resolve("docs/jenkinsfile.md")))) {
            WorkflowJob job = rule.createProject(WorkflowJob.class);
            // The commands and the library that the examples name are the reader's own.
            job.setDefinition(
                    new CpsFlowDefinition(script.replaceAll("\\bsh ", "echo ").replace("@Library('tools')", ""), true));
            rule.buildAndAssertSuccess(job);
        }
    }

    @Test
    void shouldLoadEveryConfiguration() throws Exception {
        assertThat(examples("yaml", pages()))
                .filteredOn(yaml -> yaml.contains("unclassified:"))
                .isNotEmpty()
                .allSatisfy(yaml -> {
                    FairlaneSettings.get().apply(Map.of());
                    ConfigurationAsCode.get().configureWith(YamlSource.of(Stored.stream(yaml)));
                    assertThat(FairlaneSettings.get().toMap()).as(yaml).isNotEmpty();
                });
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> files = Stream.concat(Files.list(PROJECT), Files.list(PROJECT.resolve("docs")))) {
            return files.filter(file -> file.toString().endsWith(".md")).toList();
        }
    }

    private static List<String> examples(String language, List<Path> pages) throws IOException {
        Pattern fenced = Pattern.compile("(?ms)^ *```" + language + "\\R(.*?)^ *```");
        List<String> examples = new ArrayList<>();
        for (Path page : pages) {
            fenced.matcher(Files.readString(page)).results().forEach(block -> examples.add(block.group(1)));
        }
        return examples;
    }
}
