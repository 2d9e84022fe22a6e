package io.jenkins.plugins.fairlane.migration;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.htmlunit.html.HtmlPage;

/** What the import's page says would change. A sentence counts for a build only if it is about its job or what caused it. */
record NamedDifferences(List<String> sentences) {
    private static final Pattern PARAMETER = Pattern.compile("A value of the parameter LEVEL above (\\d+), or a name");

    static NamedDifferences on(HtmlPage page) {
        return new NamedDifferences(page.querySelectorAll("#fl-differences li").stream()
                .map(item -> item.getTextContent().strip())
                .toList());
    }

    boolean says(String words) {
        return sentences.stream().anyMatch(sentence -> sentence.contains(words));
    }

    /** @param first the first build of the same job that is played, or this one */
    boolean cover(Request build, Request first) {
        boolean unlikeFirst =
                !build.cause().equals(first.cause()) || !build.level().equals(first.level());
        return coverJob(build.job(), build)
                || unlikeFirst && saysOf("queued last under its job's name", sibling(build.job()))
                || sentences.stream().anyMatch(sentence -> ignoresValue(sentence, build.level()))
                || build.isNew() && coverNew(build);
    }

    private boolean coverJob(String job, Request build) {
        return saysOf("runs exclusively", job)
                || saysOf("HealthStrategy", job)
                || saysOf("same parameters", job)
                || saysOf("categories count these jobs' whole builds", job)
                || saysOf("still count in the categories", job)
                || "upstream".equals(build.cause()) && saysOf("its upstream build's priority", job);
    }

    /** The page cannot name a job that is yet to come. Strategies that are lost count for any that their group may take. */
    private boolean coverNew(Request build) {
        return says("cannot be said")
                || says("runs exclusively")
                || says("HealthStrategy")
                || "upstream".equals(build.cause()) && says("its upstream build's priority")
                || build.job().endsWith("/CR-1")
                        && (saysOf("branches differ", build.job().replace("/CR-1", ""))
                                || coverJob(sibling(build.job()), build));
    }

    private static String sibling(String job) {
        return job.replace("/CR-1", "/master");
    }

    private static boolean ignoresValue(String sentence, String value) {
        Matcher limit = PARAMETER.matcher(sentence);
        return limit.find()
                && ("high".equals(value)
                        || value.matches("\\d+") && Integer.parseInt(value) > Integer.parseInt(limit.group(1)));
    }

    private boolean saysOf(String words, String name) {
        return sentences.stream()
                .anyMatch(sentence -> sentence.contains(words)
                        && List.of(sentence.replaceAll("^.*: |\\.$", "").split(", "))
                                .contains(name));
    }
}
