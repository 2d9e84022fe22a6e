package io.jenkins.plugins.fairlane.simulator.files;

import java.util.Locale;
import java.util.regex.Pattern;

/** What a CSV column can mean, and the headings that it is known by. */
public enum Column {
    SUBMIT(
            "(build|job)?(submit|submitted|submission|queued|enqueued|created|scheduled)(at|time|date)?(utc|s|ms)?|timestamp|date|time"),
    DURATION(
            "(build|job)?(duration|runtime|elapsed)(in)?(s|secs?|seconds|ms|millis|milliseconds|mins?|minutes|h|hours)?|seconds"),
    START("(build|job)?(start|started)(at|time|date)?(utc|s|ms)?"),
    END("(build|job)?(end|ended|finish|finished|completed)(at|time|date)?(utc|s|ms)?"),
    JOB("job|jobname|name"),
    BUILD("build|buildid|buildnumber|runid|pipelineid"),
    PIPELINE("pipeline|pipelinename"),
    STAGE("stage|stagename"),
    LABEL("label|agentlabel"),
    LOAD("load"),
    PRIORITY("priority"),
    ESTIMATE("estimate");

    private final Pattern headings;

    Column(String headings) {
        this.headings = Pattern.compile(headings);
    }

    boolean isKnownAs(String heading) {
        return headings.matcher(plain(heading)).matches();
    }

    /** A heading without letter case, spaces or punctuation. */
    static String plain(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }
}
