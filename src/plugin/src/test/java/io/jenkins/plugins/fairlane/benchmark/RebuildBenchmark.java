package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.recording.Rebuild;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.SeparateJenkins;
import io.jenkins.plugins.fairlane.whatif.WhatIfPage;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;

/** The row rebuild of bin/benchmark: a first start on 50,000 past builds, all of the last week, in a small heap. */
class RebuildBenchmark {
    private static final int JOBS = 500;
    private static final int BUILDS_PER_JOB = 100;
    private static final int HEAP_MEGABYTES = 512;
    private static final Pattern TIME = Pattern.compile("(?<=>)\\d{13}(?=<)");
    private static final Pattern PERCENT = Pattern.compile("(\\d+)%");

    @RegisterExtension
    private final RealJenkinsExtension controller = SeparateJenkins.untuned()
            .omitPlugins("leastload", "PrioritySorter")
            .javaOptions("-Xmx" + HEAP_MEGABYTES + "m")
            .withTimeout(1800);

    @Test
    void shouldReadThemInLinearTimeAndBoundedMemory() throws Throwable {
        controller.then(rule -> {
            Patience.await("the empty rebuild", Rebuild.get()::isFinished);
            FairlaneSettings.get().apply(Map.of("mode", "off"));
            rule.buildAndAssertSuccess(rule.createFreeStyleProject("freestyle"));
            WorkflowJob pipeline = rule.createProject(WorkflowJob.class, "pipeline");
            pipeline.setDefinition(new CpsFlowDefinition(
                    "['build', 'test'].each { name -> stage(name) { node { echo 'a'; echo 'b'; echo 'c' } } }", true));
            rule.buildAndAssertSuccess(pipeline);
        });
        Path jobs = controller.getHome().toPath().resolve("jobs");
        for (int job = 0; job < JOBS; job++) {
            copy(jobs.resolve(job % 2 == 0 ? "freestyle" : "pipeline"), jobs.resolve("job" + job), job);
        }
        FileUtils.deleteDirectory(new File(controller.getHome(), "fairlane-record"));

        controller.startJenkins();
        QueueBenchmark.print(controller.call(RebuildBenchmark::measure));
        controller.stopJenkins();
    }

    private static String measure(JenkinsRule rule) throws Exception {
        long before = retainedMegabytes();
        long began = System.nanoTime();
        FairlaneSettings.get().apply(Map.of());
        double half = 0;
        while (!Rebuild.get().isFinished()) {
            assertThat(Problems.get().getMessages()).isEmpty();
            Matcher percent = PERCENT.matcher(String.valueOf(Rebuild.get().progress()));
            half = half == 0 && percent.find() && Integer.parseInt(percent.group(1)) >= 50 ? secondsSince(began) : half;
            Thread.sleep(200);
        }
        double whole = secondsSince(began);
        assertThat(Rebuild.get().summary()).endsWith("Builds read: 50,002. Skipped as unreadable: 0.");
        assertThat(whole / half)
                .as("the time for all builds, over that for half")
                .isLessThan(3);
        long retained = retainedMegabytes() - before;

        began = System.nanoTime();
        WhatIfPage.get().tryDraft(new WhatIfPage.Draft("another policy", PolicyReader.defaults()));
        Patience.await(
                "the what-if",
                Duration.ofMinutes(10),
                () -> WhatIfPage.get().answer().progress() == null);
        assertThat(WhatIfPage.get().answer().report()).contains("Only the latest");
        return String.format(
                Locale.ROOT,
                "rebuild: 50,000 builds in a heap of %d MB take %.0f s, %.2f times the first half (under 3); %d MB more stay in use. A what-if on them takes %.0f s.",
                HEAP_MEGABYTES,
                whole,
                whole / half,
                retained,
                secondsSince(began));
    }

    private static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    /** Without the builds that Jenkins caches for as long as there is room: a request for the whole heap drops them. */
    private static long retainedMegabytes() {
        assertThatThrownBy(() -> ByteBuffer.allocate(HEAP_MEGABYTES << 20)).isInstanceOf(OutOfMemoryError.class);
        System.gc();
        return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 20;
    }

    /** Each copy is some seconds older than the one before. */
    private static void copy(Path model, Path job, int position) throws IOException {
        Files.copy(model.resolve("config.xml"), Files.createDirectories(job).resolve("config.xml"));
        Files.writeString(job.resolve("nextBuildNumber"), String.valueOf(BUILDS_PER_JOB + 1));
        Path first = model.resolve("builds/1");
        for (File file : FileUtils.listFiles(first.toFile(), new String[] {"xml"}, true)) {
            String text = Files.readString(file.toPath());
            for (int build = 1; build <= BUILDS_PER_JOB; build++) {
                long age = 10_000L * ((BUILDS_PER_JOB - build) * JOBS + position);
                FileUtils.write(
                        job.resolve("builds/" + build)
                                .resolve(first.relativize(file.toPath()))
                                .toFile(),
                        TIME.matcher(text).replaceAll(time -> String.valueOf(Long.parseLong(time.group()) - age)),
                        StandardCharsets.UTF_8);
            }
        }
    }
}
