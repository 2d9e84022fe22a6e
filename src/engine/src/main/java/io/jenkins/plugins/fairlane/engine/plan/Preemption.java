package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import java.util.List;

/** Tasks to be stopped, all on one agent, and the start that their room is for. */
public record Preemption(Start taker, List<Running> victims) {}
