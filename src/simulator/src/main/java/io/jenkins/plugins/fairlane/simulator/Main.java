package io.jenkins.plugins.fairlane.simulator;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.replay.Course;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import java.io.File;
import java.io.IOException;
import java.util.Map;

/** Replays a scenario and prints its schedule. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException {
        ObjectMapper json = new ObjectMapper();
        try {
            Scenario scenario = ScenarioReader.read(json.readValue(new File(arguments[1]), Object.class));
            Schedule schedule = new Replay(Course.of(scenario), Pass::plan).run();
            json.writeValue(
                    System.out,
                    Map.of(
                            "runs",
                                    schedule.runs().stream()
                                            .map(run -> Map.of(
                                                    "task",
                                                    run.task().id(),
                                                    "agent",
                                                    run.agent(),
                                                    "start",
                                                    run.start(),
                                                    "end",
                                                    run.end(),
                                                    "outcome",
                                                    Keys.word(run.outcome())))
                                            .toList(),
                            "unstarted",
                                    schedule.unstarted().stream()
                                            .map(one ->
                                                    Map.of("task", one.task().id(), "reason", one.reason()))
                                            .toList()));
        } catch (InvalidInputException fault) {
            System.err.println(fault.getMessage());
            System.exit(2);
        }
    }
}
