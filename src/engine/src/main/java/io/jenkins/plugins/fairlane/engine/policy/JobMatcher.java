package io.jenkins.plugins.fairlane.engine.policy;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a job's team and rules, and remembers them for as long as its policy lasts. Any thread may ask. */
public final class JobMatcher {

    /** With more than this to remember, it starts afresh. That allows for some 60,000 jobs with names of 40 letters. */
    private static final int MOST_BYTES = 8_000_000;

    /** An entry of a map, and a name without its letters. */
    private static final int BYTES_FOR_A_JOB = 80;

    /** Likewise, with an implicit team, its folders' accounts and an empty list. */
    private static final int BYTES_FOR_A_MATCH = 350;

    private static final int BYTES_FOR_A_RULE = 4;
    private static final int BYTES_FOR_A_TEAM = 48;

    final Teams teams;
    final List<Rule> rules;
    final Map<String, Set<String>> views;

    private final Map<String, Match> matches = new HashMap<>();
    /** Most jobs of a team have the same answer, and share it. */
    private final Map<Match, Match> distinct = new HashMap<>();

    private int bytes;

    /** Of jobs whose rules nobody has asked for. Those of a year's figures must not push out those that passes need. */
    private final Map<String, Team> teamsOfJobs = new HashMap<>();

    private int bytesOfTeams;

    JobMatcher(Teams teams, List<Rule> rules, Map<String, Set<String>> views) {
        this.teams = teams;

        this.rules = rules;
        this.views = views;
    }

    JobMatcher withViews(Map<String, Set<String>> otherViews) {
        return new JobMatcher(teams, rules, otherViews);
    }

    synchronized Match match(String job) {
        Match match = matches.get(job);
        if (match == null) {
            if (bytes > MOST_BYTES) {
                matches.clear();
                distinct.clear();
                bytes = 0;
            }
            Team team = teams.of(job);
            Match found = new Match(
                    team,
                    teams.accountOf(job, team),
                    rules.stream().filter(rule -> rule.covers(job, views)).toList());
            match = distinct.computeIfAbsent(found, first -> first);
            matches.put(job, match);
            bytes += BYTES_FOR_A_JOB + job.length();
            bytes += match == found
                    ? BYTES_FOR_A_MATCH + BYTES_FOR_A_RULE * found.rules().size()
                    : 0;
        }
        return match;
    }

    synchronized Team teamOf(String job) {
        Match match = matches.get(job);
        Team team = match == null ? teamsOfJobs.get(job) : match.team();
        if (team == null) {
            if (bytesOfTeams > MOST_BYTES) {
                teamsOfJobs.clear();
                bytesOfTeams = 0;
            }
            team = teams.of(job);
            teamsOfJobs.put(job, team);
            bytesOfTeams += BYTES_FOR_A_JOB + job.length() + (team.jobs() == JobPatterns.NONE ? BYTES_FOR_A_TEAM : 0);
        }
        return team;
    }

    /** Matches now the jobs that passes have asked the earlier one about, so that the next pass need not. */
    public void prepareAfter(JobMatcher earlier) {
        earlier.matchedJobs().forEach(this::match);
    }

    synchronized List<String> matchedJobs() {
        return List.copyOf(matches.keySet());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JobMatcher that
                && teams.equals(that.teams)
                && rules.equals(that.rules)
                && views.equals(that.views);
    }

    @Override
    public int hashCode() {
        return Objects.hash(teams, rules);
    }

    /** @param rules those that cover the job, in the policy's order */
    record Match(Team team, Account account, List<Rule> rules) {
        /** Those that apply to the task, the binding ones first. */
        List<Rule> rulesFor(TaskRequest request, BuildFacts build) {
            return rules.isEmpty()
                    ? rules
                    : rules.stream()
                            .filter(rule -> rule.appliesTo(build, request.block(), request.label()))
                            .sorted(Comparator.comparing(rule -> !rule.binding()))
                            .toList();
        }
    }
}
