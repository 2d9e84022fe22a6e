package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * How far agents went above their limits on load.
 *
 * @param starts how many starts left an agent above its limit
 * @param peak the highest load that such a start led to, as a multiple of the limit; 0 if there was none
 */
public record Overload(int starts, double peak) {
    static Overload of(Schedule schedule) {
        long[] loads = new long[schedule.fleet().size()];
        PriorityQueue<Run> running = new PriorityQueue<>(Comparator.comparingDouble(Run::end));
        int starts = 0;
        double peak = 0;
        for (Run run : schedule.runs()) {
            while (!running.isEmpty() && running.element().end() <= run.start()) {
                Run ended = running.remove();
                loads[Capacity.hostOf(ended, schedule).index()] -= ended.task().load();
            }
            running.add(run);
            Host host = Capacity.hostOf(run, schedule);
            loads[host.index()] += run.task().load();
            if (host.maxLoad() != Policy.UNLIMITED && loads[host.index()] > host.maxLoad()) {
                starts++;
                peak = Math.max(peak, (double) loads[host.index()] / host.maxLoad());
            }
        }
        return new Overload(starts, peak);
    }
}
