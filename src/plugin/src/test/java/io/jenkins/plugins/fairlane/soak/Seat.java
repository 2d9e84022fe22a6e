package io.jenkins.plugins.fairlane.soak;

import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Queue;
import hudson.model.queue.WorkUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import jenkins.model.Jenkins;

/** A task that holds an executor. */
record Seat(Work work, String agent) {
    static List<Seat> all(Map<String, Recipe> recipes, Predicate<Queue.Item> which) {
        List<Seat> seats = new ArrayList<>();
        for (Computer computer : Jenkins.get().getComputers()) {
            for (Executor executor : computer.getExecutors()) {
                WorkUnit unit = executor.getCurrentWorkUnit();
                if (unit != null && which.test(unit.context.item)) {
                    seats.add(new Seat(Work.of(unit.context.item, recipes), computer.getName()));
                }
            }
        }
        return seats;
    }
}
