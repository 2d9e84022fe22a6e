package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import java.util.List;
import java.util.Map;

/** A recorded run for a test. Unless told otherwise it is a build of its own, and succeeds on the agent "a". */
public final class RunBuilder {
    private final String id;
    private final long sequence;
    private String job;
    private String build;
    private List<String> branches = List.of();
    private String label = "";
    private String parent;
    private Map<String, Object> options = Map.of();
    private String agent = "a";
    private Outcome outcome = Outcome.DONE;
    private double blocked;
    private boolean waitUnknown;
    private Boolean neverStarted;
    private List<String> categories;
    private Size used = Size.NONE;
    private Size requests = Size.NONE;

    /** @param id such as "web/app#1/5" for a block, or "web/app@7" for a freestyle build */
    public RunBuilder(String id, long sequence) {
        this.id = id;
        this.sequence = sequence;
        of(id.replaceFirst("(#\\d+)/.*", "$1"));
    }

    /** @param name of its build, which begins with its job's */
    RunBuilder of(String name) {
        build = name;
        return job(name.replaceFirst("[#@].*", ""));
    }

    RunBuilder job(String name) {
        job = name;
        return this;
    }

    /** Either may be null. */
    RunBuilder inside(String branch, String block) {
        branches = branch == null ? List.of() : List.of(branch);
        parent = block;
        return this;
    }

    public RunBuilder label(String expression) {
        label = expression;
        return this;
    }

    RunBuilder options(Map<String, Object> asked) {
        options = asked;
        return this;
    }

    RunBuilder on(String name) {
        agent = name;
        return this;
    }

    public RunBuilder outcome(Outcome end) {
        outcome = end;
        return this;
    }

    RunBuilder blocked(double seconds) {
        blocked = seconds;
        return this;
    }

    RunBuilder throttled(String category) {
        categories = List.of(category);
        return this;
    }

    RunBuilder using(double cpus, int memoryMb) {
        used = Size.of(cpus, memoryMb);
        return this;
    }

    RunBuilder requesting(double cpus, int memoryMb) {
        requests = Size.of(cpus, memoryMb);
        return this;
    }

    public RunBuilder waitUnknown(boolean unknown) {
        waitUnknown = unknown;
        return this;
    }

    public RunBuilder neverStarted(boolean never) {
        neverStarted = never;
        return never ? on("").outcome(Outcome.ABORTED) : this;
    }

    public RecordedRun at(double submitted, double started, double ended) {
        return new RecordedRun(
                id,
                sequence,
                job,
                "",
                build,
                branches,
                label,
                parent,
                options,
                null,
                List.of(),
                submitted,
                agent,
                started,
                ended,
                outcome,
                new RecordedRun.Details(
                                null,
                                null,
                                Map.of(),
                                0,
                                blocked,
                                waitUnknown,
                                neverStarted,
                                categories,
                                null,
                                null,
                                null,
                                null)
                        .sized(used, requests));
    }
}
