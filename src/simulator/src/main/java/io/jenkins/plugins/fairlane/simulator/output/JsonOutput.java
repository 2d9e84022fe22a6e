package io.jenkins.plugins.fairlane.simulator.output;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.report.text.Remarks;
import io.jenkins.plugins.fairlane.report.trial.Advice;
import io.jenkins.plugins.fairlane.report.trial.Figures;
import io.jenkins.plugins.fairlane.report.trial.Match;
import io.jenkins.plugins.fairlane.report.trial.Result;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.usage.TimeStatistics;
import java.io.IOException;
import java.io.Writer;
import java.util.Optional;
import java.util.function.Function;

/** Results as JSON. It is plain ASCII, so that names survive any locale. */
public final class JsonOutput {
    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .build();

    private JsonOutput() {}

    public static void simulation(Results results, Writer out) throws IOException {
        Schedule schedule = results.schedule();
        ObjectNode document = JSON.createObjectNode();
        // Each run is made only as it is written.
        document.putPOJO("runs", schedule.runs().stream().map(JsonOutput::run).iterator());
        ArrayNode unstarted = document.putArray("unstarted");
        schedule.unstarted()
                .forEach(task ->
                        unstarted.addObject().put("task", task.task().id()).put("reason", task.reason()));
        fill(document, results.first(), results);
        Remarks.incomplete(results).forEach(document.putArray("incomplete")::add);
        print(document, out);
    }

    public static void comparison(Results results, Writer out) throws IOException {
        ObjectNode document = JSON.createObjectNode();
        ArrayNode schedulers = document.putArray("schedulers");
        results.replayed().forEach(result -> fill(schedulers.addObject().put("name", result.name()), result, results));
        document.put("baseline", results.asIs().name());
        Optional.ofNullable(results.recorded())
                .ifPresent(recorded -> fill(document.putObject("recorded"), recorded, results));
        Optional.ofNullable(results.advice()).ifPresent(advice -> {
            ArrayNode list = document.putArray("advice");
            for (Advice one : advice) {
                ObjectNode node = list.addObject().put("change", one.change());
                node.set("summary", figures(one.after(), one.incomplete()));
                putIfKnown(node, "waitingSaved", one.waitingSaved());
                putCost(node, one.extraCost());
                Optional.ofNullable(one.freed()).ifPresent(freed -> {
                    node.set("cpuHoursFreed", number(freed.cpuHours()));
                    node.set("gbHoursFreed", number(freed.gbHours()));
                });
            }
        });
        document.set("periodSeconds", number(results.period()));
        Remarks.incomplete(results).forEach(document.putArray("incomplete")::add);
        print(document, out);
    }

    private static void print(ObjectNode document, Writer out) throws IOException {
        JSON.writeValue(out, document);
        out.write('\n');
    }

    private static void fill(ObjectNode node, Result result, Results results) {
        Function<Function<Result, Figures>, ObjectNode> compared = group -> putIfKnown(
                figures(group.apply(result), results.isIncomplete(result, group)),
                "change",
                results.change(result, group));
        node.set("summary", compared.apply(Result::overall));
        node.putObject("overload")
                .put("starts", result.use().overloads())
                .set("peak", number(result.use().peakOverload()));
        ObjectNode teams = node.putObject("byTeam");
        result.byTeam().keySet().forEach(team -> teams.set(team, compared.apply(row -> row.ofTeam(team))));
        ObjectNode folders = node.putObject("byFolder");
        result.byFolder().keySet().forEach(folder -> folders.set(folder, compared.apply(row -> row.ofFolder(folder))));
        ObjectNode priorities = node.putObject("byPriority");
        result.byPriority()
                .keySet()
                .forEach(priority ->
                        priorities.set(priority.toString(), compared.apply(row -> row.ofPriority(priority))));
        putCost(node, result.extraCost());
        Match match = result.match();
        if (match != null) {
            ObjectNode own = node.putObject("match").put("tasks", match.tasks()).put("close", match.close());
            own.set("realMeanWait", number(match.realMeanWait()));
            own.set("meanWait", number(match.replayedMeanWait()));
        }
    }

    /** Where no agent differs, there may be no prices at all. */
    private static void putCost(ObjectNode node, double extra) {
        putIfKnown(node, "extraCost", extra == 0 ? Double.NaN : extra);
    }

    private static ObjectNode putIfKnown(ObjectNode node, String key, double value) {
        return Double.isNaN(value) ? node : node.set(key, number(value));
    }

    private static ObjectNode run(Run run) {
        ObjectNode node = JSON.createObjectNode().put("task", run.task().id()).put("agent", run.agent());
        node.set("start", number(run.start()));
        node.set("end", number(run.end()));
        node.put("outcome", Keys.word(run.outcome()));
        if (run.overtook() > 0) {
            node.put("overtook", run.overtook());
        }
        return run.preemptedFor() == null ? node : node.put("preemptedFor", run.preemptedFor());
    }

    private static ObjectNode figures(Figures figures, boolean incomplete) {
        ObjectNode node = JSON.createObjectNode();
        TimeStatistics result = figures.timeToResult();
        node.set("builds", number(result.count()));
        node.set("buildsWithoutResult", number(figures.builds() - result.count()));
        node.set("meanTimeToResult", number(result.mean()));
        node.set("medianTimeToResult", number(result.median()));
        node.set("p95TimeToResult", number(result.p95()));
        node.set("maxTimeToResult", number(result.max()));
        node.set("tasks", number(figures.tasks()));
        node.set("unstarted", number(figures.unstarted()));
        node.set("cancelled", number(figures.cancelled()));
        node.set("killed", number(figures.killed()));
        node.set("meanWait", number(figures.waits().mean()));
        node.set("p95Wait", number(figures.waits().p95()));
        node.set("maxWait", number(figures.waits().max()));
        node.set("meanBoundedSlowdown", number(figures.meanBoundedSlowdown()));
        node.set("makespan", number(figures.makespan()));
        node.set("compaction", number(figures.compaction()));
        node.set("overtakes", number(figures.overtakes()));
        node.set("preemptions", number(figures.preemptions()));
        node.set("lostToPreemption", number(figures.lostToPreemption()));
        node.set("agentHours", number(figures.agentHours()));
        return node.put("incomplete", incomplete);
    }

    /** A whole one has no fraction. */
    private static JsonNode number(double value) {
        return value % 1 == 0 && value < Long.MAX_VALUE ? LongNode.valueOf((long) value) : DoubleNode.valueOf(value);
    }
}
