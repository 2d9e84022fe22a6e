package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.placement.Placer;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.preemption.CompletingTask;
import io.jenkins.plugins.fairlane.engine.preemption.NominatedTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Room freed by preemption goes to the task that it was freed for, and is kept for it while victims clean up. */
final class Nominations {
    private final Farm farm;
    private final Placer placer;
    private final PlanDraft draft;
    private final Map<String, KeptRoom> kept = new HashMap<>();

    Nominations(Farm farm, Placer placer, PlanDraft draft) {
        this.farm = farm;
        this.placer = placer;
        this.draft = draft;
    }

    void run() {
        List<NominatedTask> rooms = NominatedTask.in(farm);
        List<NominatedTask> notReady = new ArrayList<>();
        // Those whose victims have left go first, or another taker on the same agent could get their room.
        for (NominatedTask room : rooms.stream()
                .sorted(Comparator.comparing(one -> !one.vacated()))
                .toList()) {
            Task taker = room.taker();
            if (farm.capOn(taker) == null && farm.shape(taker).fits(taker, room.agent())) {
                draft.start(placer.place(taker, room.agent(), Overtake.NONE));
            } else {
                notReady.add(room);
            }
        }
        for (CompletingTask leaving : CompletingTask.in(farm)) {
            farm.evict(leaving.victim(), leaving.agent());
            draft.passAgainAt(leaving.deadline());
        }
        for (NominatedTask room : notReady) {
            Task taker = room.taker();

            if (room.agent().draining() && farm.capOn(taker) == null) {
                kept.put(taker.id(), new KeptRoom(placer.keepRoom(taker, room.agent()), room.agent()));
            }
        }
    }

    /** Such a task still has its ordinary turn, in which it may start elsewhere, but it stops and holds nobody else. */
    boolean keepsRoomFor(Task task) {
        return !kept.isEmpty() && kept.containsKey(task.id());
    }

    /** The task starts elsewhere. Returns whether room had been kept for it. */
    boolean release(Task task) {
        KeptRoom room = kept.remove(task.id());
        if (room != null) {
            farm.giveUpRoom(room.occupant(), room.agent());
        }
        return room != null;
    }

    private record KeptRoom(Occupant occupant, AgentState agent) {}
}
