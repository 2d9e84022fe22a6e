package io.jenkins.plugins.fairlane.queue;

import hudson.model.Queue;
import io.jenkins.plugins.fairlane.engine.demand.Parking;
import io.jenkins.plugins.fairlane.engine.demand.Visibility;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Turns one plan into instructions for queue items. */
final class Dispatch {
    private final Instructions instructions;
    private final List<Bookkeeper.Offer> offers = new ArrayList<>();
    private final Map<String, Reason> parked;
    private boolean whole = true;
    private boolean releases;

    Dispatch(Snapshot snapshot, Plan plan, QueueScan queued, Instructions previous) {
        instructions = new Instructions(queued.size());
        parked = Parking.of(snapshot, plan, task -> visibility(queued.entry(task), previous));
        for (Start start : plan.starts()) {
            QueueScan.Entry entry = queued.entry(start.task());
            // A parked item takes a pass to come back. The starts after it wait too, or parking would change the order.
            whole = whole && !entry.parked();
            if (whole) {
                instructions.put(
                        entry.itemId(),
                        Instructions.Instruction.start(start.host().name(), offers.size()));
                offers.add(new Bookkeeper.Offer(entry.item(), entry.ticket(), start));
            } else {
                instructions.put(entry.itemId(), Instructions.Instruction.hold(Blockage.SHORTLY, false));
            }
        }
        // Tasks of one shape share their reason, and so can share their instruction.
        Map<Reason, Instructions.Instruction> parkedFor = new IdentityHashMap<>();
        for (Wait wait : plan.waits()) {
            QueueScan.Entry entry = queued.entry(wait.task());
            Reason whyParked = parked.get(wait.task().id());
            releases = releases || whyParked == null && entry.parked();
            instructions.put(
                    entry.itemId(),
                    whyParked == null
                            ? Instructions.Instruction.hold(new Blockage(wait.reason()), false)
                            : parkedFor.computeIfAbsent(whyParked, Dispatch::park));
        }
        Blockage resuming = new Blockage(new Reason.Resuming());
        queued.unknown()
                .forEach(item -> instructions.put(
                        item.getId(), Instructions.Instruction.hold(resuming, !(item instanceof Queue.BuildableItem))));
        queued.leftOver()
                .forEach(item ->
                        instructions.put(item.getId(), Instructions.Instruction.hold(Blockage.LEFT_OVER, true)));
    }

    Instructions instructions() {
        return instructions;
    }

    /** The starts that Jenkins can make in this pass. */
    List<Bookkeeper.Offer> offers() {
        return offers;
    }

    /** Whether those are all of the plan's starts. */
    boolean whole() {
        return whole;
    }

    /** Whether parked items come back in the next pass. */
    boolean releases() {
        return releases || !whole;
    }

    Map<String, Reason> parked() {
        return parked;
    }

    private static Instructions.Instruction park(Reason reason) {
        return Instructions.Instruction.hold(new Blockage(reason), true);
    }

    private static Visibility visibility(QueueScan.Entry entry, Instructions previous) {
        if (entry.parked()) {
            return Visibility.PARKED;
        }
        return previous.of(entry.itemId()) == null ? Visibility.NEW : Visibility.VISIBLE;
    }
}
