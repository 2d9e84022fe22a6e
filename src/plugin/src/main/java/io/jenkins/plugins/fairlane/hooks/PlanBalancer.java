package io.jenkins.plugins.fairlane.hooks;

import hudson.model.LoadBalancer;
import hudson.model.Queue;
import hudson.model.queue.MappingWorksheet;
import hudson.model.queue.MappingWorksheet.ExecutorChunk;
import hudson.model.queue.MappingWorksheet.ExecutorSlot;
import hudson.model.queue.MappingWorksheet.Mapping;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands each planned item to its agent, and everything else to the balancer that was there before. */
final class PlanBalancer extends LoadBalancer {
    private final QueueHooks hooks;
    private final LoadBalancer incumbent;

    PlanBalancer(QueueHooks hooks, LoadBalancer incumbent) {
        this.hooks = hooks;
        this.incumbent = incumbent;
    }

    @Override
    public @Nullable Mapping map(Queue.Task task, MappingWorksheet worksheet) {
        if (hooks.isStock()) {
            return incumbent.map(task, worksheet);
        }
        if (worksheet.executors.isEmpty()) {
            return null;
        }
        String agent = hooks.plannedAgent(worksheet.item);
        if (agent == null || worksheet.works.size() != 1) {
            return incumbent.map(task, worksheet);
        }
        Mapping mapping = hooks.guard(
                Hook.BALANCER,
                () -> worksheet.executors.stream()
                        .filter(chunk -> AgentNames.of(chunk.node).equals(agent))
                        .findFirst()
                        .map(chunk -> onLastFreeExecutors(worksheet, chunk))
                        .orElse(null));
        return hooks.isStock() ? incumbent.map(task, worksheet) : mapping;
    }

    /**
     * Core judges a whole agent by its first idle executor, and would use that one first: one start per agent and
     * pass. Filling from the last keeps the agent open. Should core change, further passes make the remaining starts.
     */
    private static @Nullable Mapping onLastFreeExecutors(MappingWorksheet worksheet, ExecutorChunk agent) {
        List<ExecutorSlot> free =
                agent.stream().filter(ExecutorSlot::isAvailable).toList();
        int needed = worksheet.works(0).size();
        if (free.size() < needed) {
            return null;
        }
        MappingWorksheet narrowed =
                new MappingWorksheet(worksheet.item, free.subList(free.size() - needed, free.size()), List.of());
        Mapping mapping = narrowed.new Mapping();
        mapping.assign(0, narrowed.executors(0));
        return mapping.isCompletelyValid() ? mapping : null;
    }
}
