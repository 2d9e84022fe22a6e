package io.jenkins.plugins.fairlane.simulator.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.status.TimeToResult;
import io.jenkins.plugins.fairlane.report.trial.Advice;
import io.jenkins.plugins.fairlane.report.trial.Figures;
import io.jenkins.plugins.fairlane.report.trial.Result;
import io.jenkins.plugins.fairlane.report.trial.Results;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** Results as JSON. It is plain ASCII, so that names survive any locale. */
public final class JsonOutput {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .build();

    private final JsonGenerator json;

    private JsonOutput(JsonGenerator json) {
        this.json = json;
    }

    public static void simulation(Result result, Schedule schedule, Writer out) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            JsonOutput output = new JsonOutput(json);
            json.writeStartObject();
            output.schedule(schedule);
            output.result(result);
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    public static void comparison(Results results, Writer out) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            json.writeStartObject();
            json.writeArrayFieldStart("schedulers");
            for (Result result : results.replayed()) {
                json.writeStartObject();
                json.writeStringField("name", result.name());
                new JsonOutput(json).result(result);
                json.writeEndObject();
            }
            json.writeEndArray();
            new JsonOutput(json).recordedAndAdvice(results);
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    private void recordedAndAdvice(Results results) throws IOException {
        Result recorded = results.recorded();
        if (recorded != null) {
            json.writeObjectFieldStart("recorded");
            result(recorded);
            json.writeEndObject();
        }
        List<Advice> advice = results.advice();
        if (advice != null) {
            json.writeArrayFieldStart("advice");
            for (Advice one : advice) {
                json.writeStartObject();
                json.writeStringField("change", one.change());
                figures("summary", one.after());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
    }

    private void result(Result result) throws IOException {
        figures("summary", result.overall());
        json.writeObjectFieldStart("overload");
        number("starts", result.overload().starts());
        number("peak", result.overload().peak());
        json.writeEndObject();
        groups("byTeam", result.byTeam());
        groups("byPriority", result.byPriority());
    }

    private void groups(String name, Map<?, Figures> groups) throws IOException {
        json.writeObjectFieldStart(name);
        for (Map.Entry<?, Figures> group : groups.entrySet()) {
            figures(group.getKey().toString(), group.getValue());
        }
        json.writeEndObject();
    }

    private void schedule(Schedule schedule) throws IOException {
        json.writeArrayFieldStart("runs");
        for (Run run : schedule.runs()) {
            json.writeStartObject();
            json.writeStringField("task", run.task().id());
            json.writeStringField("agent", run.agent());
            number("start", run.start());
            number("end", run.end());
            json.writeStringField("outcome", Keys.word(run.outcome()));
            if (run.overtook() > 0) {
                json.writeNumberField("overtook", run.overtook());
            }
            if (run.preemptedFor() != null) {
                json.writeStringField("preemptedFor", run.preemptedFor());
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("unstarted");
        for (Schedule.Unstarted task : schedule.unstarted()) {
            json.writeStartObject();
            json.writeStringField("task", task.task().id());
            json.writeStringField("reason", task.reason());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void figures(String name, Figures figures) throws IOException {
        json.writeObjectFieldStart(name);
        TimeToResult result = figures.timeToResult();
        number("builds", result.builds());
        number("meanTimeToResult", result.mean());
        number("medianTimeToResult", result.median());
        number("p95TimeToResult", result.p95());
        number("maxTimeToResult", result.max());
        number("tasks", figures.tasks());
        number("unstarted", figures.unstarted());
        number("meanWait", figures.meanWait());
        number("p95Wait", figures.p95Wait());
        number("maxWait", figures.maxWait());
        number("meanBoundedSlowdown", figures.meanBoundedSlowdown());
        number("makespan", figures.makespan());
        number("compaction", figures.compaction());
        number("overtakes", figures.overtakes());
        number("preemptions", figures.preemptions());
        number("lostToPreemption", figures.lostToPreemption());
        number("agentHours", figures.agentHours());
        json.writeEndObject();
    }

    private void number(String name, double value) throws IOException {
        if (value % 1 == 0 && value < Long.MAX_VALUE) {
            json.writeNumberField(name, (long) value);
        } else {
            json.writeNumberField(name, value);
        }
    }
}
