package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.replay.Course;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.simulator.files.WorkloadFile;
import io.jenkins.plugins.fairlane.simulator.output.Amounts;
import io.jenkins.plugins.fairlane.simulator.output.JsonOutput;
import io.jenkins.plugins.fairlane.simulator.trial.Figures;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "simulate", description = "Replays a workload under one policy.")
final class SimulateCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE")
    private Path file = Path.of("");

    @Option(names = "--json")
    private boolean json;

    private final PrintWriter out;

    SimulateCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Integer call() throws IOException {
        Schedule schedule = new Replay(Course.of(WorkloadFile.read(file)), Pass::plan).run();
        if (json) {
            JsonOutput.simulation(schedule, out);
        } else {
            Figures figures = Figures.of(schedule);
            out.println(Amounts.count(figures.tasks(), "task") + " ran in " + Amounts.duration(figures.makespan())
                    + ", with a mean wait of " + Amounts.duration(figures.meanWait()) + ".");
            schedule.unstarted().forEach(task -> out.println(task.task().id() + " " + task.reason()));
        }
        return 0;
    }
}
