package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Values;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The declared teams, and the implicit ones that folders make, as one tree. */
final class Teams {
    static final String OUTSIDE_FOLDERS = "(top level)";

    /** In the policy's order. */
    private final List<Team> declared;

    private final Map<String, Team> byName = new HashMap<>();
    private final Set<String> parents = new HashSet<>();

    /** The keys of a team that is not declared, but for its name. */
    private final Values implicit;

    /** @param entries by name, in the policy's order */
    Teams(Map<String, Values> entries, Values implicit) {
        this.implicit = implicit;
        this.declared =
                entries.keySet().stream().map(name -> declare(name, entries)).toList();
    }

    /** @throws InvalidInputException unless the entry's parents lead to the top, and it can have jobs */
    static Values checked(Values entry, Map<String, Values> entries) {
        String name = entry.get(PolicyKeys.TEAM_NAME);
        String own = entry.find(PolicyKeys.PARENT);
        if (own != null) {
            requireAmong(entries.keySet(), PolicyKeys.PARENT, own);
        }
        int depth = 1;
        for (Values above = entries.get(own); above != null; above = entries.get(above.find(PolicyKeys.PARENT))) {
            if (name.equals(above.get(PolicyKeys.TEAM_NAME))) {
                throw PolicyKeys.PARENT.refusal(" leads back to this team");
            }
            if (++depth > Account.MOST_LEVELS) {
                throw PolicyKeys.PARENT.refusal(
                        " must lead to a team without one, within " + Account.MOST_LEVELS + " levels");
            }
        }
        if (entry.find(PolicyKeys.JOBS) == null
                && entries.values().stream().noneMatch(other -> name.equals(other.find(PolicyKeys.PARENT)))) {
            throw PolicyKeys.JOBS.missing();
        }
        return entry;
    }

    static void requireAmong(Collection<String> teams, Key<?> key, String name) {
        if (!teams.contains(name)) {
            String names = teams.isEmpty() ? "none is defined" : String.join(", ", teams);
            throw key.refusal(" must be one of the teams (" + names + "), not " + Key.quote(name));
        }
    }

    List<Team> declared() {
        return declared;
    }

    boolean declares(String name) {
        return byName.containsKey(name);
    }

    /** The first team that names the job, else the implicit team of its top-level folder. */
    Team of(String job) {
        for (Team team : declared) {
            if (team.jobs().matches(job)) {
                return team;
            }
        }
        int slash = job.indexOf('/');
        return Team.of(undeclared(slash < 0 ? OUTSIDE_FOLDERS : job.substring(0, slash)), null, implicit);
    }

    /** A declared team's jobs are one queue. Any other job's queue is that of the folder or project that holds it. */
    Account accountOf(String job, Team team) {
        if (!implicit.get(PolicyKeys.FAIR_SHARE)) {
            return Account.OF_ALL;
        }
        Account account = accountOf(team);
        for (String folder : declares(team.name()) ? List.<String>of() : Account.foldersOf(job)) {
            account =
                    new Account(undeclared(account.name() + folder.substring(folder.lastIndexOf('/'))), 1, 1, account);
        }
        return account;
    }

    /** The name of the account above that one, which need not be in use any longer. */
    @Nullable
    String parentOf(String account) {
        Team team = byName.get(account);
        if (team != null) {
            Team parent = team.parent();
            return parent == null ? null : parent.name();
        }
        int slash = account.lastIndexOf('/');
        return slash < 0 ? null : account.substring(0, slash);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Teams that && declared.equals(that.declared) && implicit.equals(that.implicit);
    }

    @Override
    public int hashCode() {
        return declared.hashCode();
    }

    /** What a team leaves unset of its bounds, it has from its parent. */
    private Team declare(String name, Map<String, Values> entries) {
        Team team = byName.get(name);
        if (team == null) {
            String above = entries.get(name).find(PolicyKeys.PARENT);
            Team parent = above == null ? null : declare(above, entries);
            Values outer = implicit;
            if (parent != null) {
                parents.add(above);
                outer = implicit.with(PolicyKeys.BEST_PRIORITY, parent.bestPriority())
                        .with(PolicyKeys.ALLOW_EXCLUSIVE, parent.allowExclusive());
            }
            team = Team.of(name, parent, entries.get(name).orElse(outer));
            byName.put(name, team);
        }
        return team;
    }

    private Account accountOf(Team team) {
        Team parent = team.parent();
        double ownWeight = parents.contains(team.name()) ? 1 : team.weight();
        return new Account(team.name(), team.weight(), ownWeight, parent == null ? null : accountOf(parent));
    }

    private String undeclared(String name) {
        return declares(name) ? undeclared(name + " (folder)") : name;
    }
}
