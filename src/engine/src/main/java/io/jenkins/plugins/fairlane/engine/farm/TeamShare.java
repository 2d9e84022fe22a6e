package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Team;

/** What one team holds of one label's agents. */
public final class TeamShare {
    private final Team team;
    private final LabelState scope;
    private long load;
    private float recentUsePerWeight = -1;

    TeamShare(Team team, LabelState scope) {
        this.team = team;
        this.scope = scope;
    }

    public long load() {
        return load;
    }

    public double loadPerWeight() {
        return load / team.weight();
    }

    /** Rounded to a float, so that equal use ties whatever order it was summed in. */
    public float recentUsePerWeight() {
        if (recentUsePerWeight < 0) {
            recentUsePerWeight = (float) (scope.recentUse(team) / team.weight());
        }
        return recentUsePerWeight;
    }

    void add(long change) {
        load += change;
    }
}
