package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Account;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What each {@link Account} has of some agents, with all that lies below it. */
public final class Shares {
    private final Policy policy;
    private final Map<String, Share> byAccount = new HashMap<>();

    Shares(Policy policy) {
        this.policy = policy;
    }

    /** That of the account above it at a level. Below its last level, that of its own jobs. */
    public Share at(Account account, int level) {
        return level < account.depth() ? ownJobs(account.at(level).name()).above() : ownJobs(account.name());
    }

    /** For each level from the top, and then for its own jobs. */
    public List<Double> loadsPerWeight(Account account) {
        List<Double> loads = new ArrayList<>(account.depth() + 1);
        for (int level = 0; level <= account.depth(); level++) {
            loads.add(at(account, level).load / account.weightAt(level));
        }
        return loads;
    }

    /** Compares two such lists level by level. The last figure stands for all levels below it. */
    public static int compare(List<Double> one, List<Double> other) {
        int order = 0;
        for (int level = 0; order == 0 && level < Math.max(one.size(), other.size()); level++) {
            order = Double.compare(
                    one.get(Math.min(level, one.size() - 1)), other.get(Math.min(level, other.size() - 1)));
        }
        return order;
    }

    void count(Task task, int sign) {
        for (Share share = ownJobs(task.account().name()); share != null; share = share.above) {
            share.load += (long) sign * task.load();
        }
    }

    void addUse(String account, double use) {
        for (Share share = ownJobs(account); share != null; share = share.above) {
            share.recentUse += use;
        }
    }

    private Share ownJobs(String account) {
        Share own = byAccount.get(account);
        if (own == null) {
            String parent = policy.parentOf(account);
            own = new Share(new Share(parent == null ? null : ownJobs(parent).above()));
            byAccount.put(account, own);
        }
        return own;
    }

    /** One node of the tree, which follows the pass. */
    public static final class Share {
        private final @Nullable Share above;
        private long load;
        private double recentUse;

        private Share(@Nullable Share above) {
            this.above = above;
        }

        public long load() {
            return load;
        }

        /** Load-seconds, halved every hour, once {@link LabelState#sumRecentUse} has been called. */
        public double recentUse() {
            return recentUse;
        }

        private Share above() {
            return Objects.requireNonNull(above);
        }
    }
}
