package io.jenkins.plugins.fairlane.benchmark;

/** What a measured farm has besides 20 teams, mixed priorities and loads, and reserve backfill. */
public enum Situation {
    PLAIN(""),
    PREEMPTION(" with preemption"),
    OWNERS(" with owned pools"),
    SIZED(" with measured cores and memory"),
    EXCLUSIVE(" with exclusive agents"),
    NO_BACKFILL(" with backfill none"),
    WIDE_BUILD(" with half the tasks in one build");

    final String wording;

    Situation(String wording) {
        this.wording = wording;
    }
}
