package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.Shares;
import io.jenkins.plugins.fairlane.engine.policy.Account;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Arrays;

/**
 * A waiting task's place in the order: the least goes first.
 *
 * @param team shared by the tasks of one {@link TeamQueue}, so that one refresh moves them all
 * @param build shared likewise by the tasks of one build
 * @param overtaker whether it has stepped back once, to compete with the other tasks that can only overtake
 * @param work its predicted load-seconds, by which overtakers compete
 */
public record Rank(OfTeam team, OfBuild build, boolean overtaker, double work, Turn turn) implements Comparable<Rank> {
    public Task task() {
        return turn.task();
    }

    /** The whole order, with its steps numbered as in docs/decisions.md. */
    @Override
    public int compareTo(Rank other) {
        int order = team.compareWith(other.team);
        // 4. A build below its minAgents, and the build that fair or oldest puts first.
        order = order != 0 ? order : Double.compare(build.major, other.build.major);
        order = order != 0 ? order : Long.compare(build.minor, other.build.minor);
        // 5. Tasks that can only overtake last, and of those the least work first.
        order = order != 0 ? order : Boolean.compare(overtaker, other.overtaker);
        order = order != 0 ? order : Double.compare(work, other.work);
        return order != 0 ? order : turn.compareTo(other.turn);
    }

    /** Steps 1 to 3, as of the last refresh. */
    static final class OfTeam {
        private final int level;
        private final boolean holdsOthers;
        private final LabelState label;
        private final Account account;
        private final int firstLevel;
        private final long promoted;
        private final long promotedWithin;

        /** One for each level of the tree from the first that is contested. The last stands for all below it. */
        private final Shares.Share[] shares;

        private final double[] loadsPerWeight;

        OfTeam(int level, boolean holdsOthers, LabelState label, Task example, Policy policy, int firstLevel) {
            this.level = level;
            this.holdsOthers = holdsOthers;
            this.label = label;
            this.account = example.account();
            this.firstLevel = firstLevel;
            // One share for all would still put the tasks of a less loaded label first.
            boolean byShare = policy.fairShare() || policy.buildOrder() != BuildOrder.FIFO;
            this.shares = new Shares.Share[byShare ? account.depth() + 1 - firstLevel : 0];
            Arrays.setAll(shares, step -> label.shares().at(account, firstLevel + step));
            this.loadsPerWeight = new double[shares.length];
            this.promoted = Promotion.orderOf(example, false);
            this.promotedWithin = Promotion.orderOf(example, true);
        }

        OfTeam refresh() {
            for (int step = 0; step < shares.length; step++) {
                loadsPerWeight[step] = shares[step].load() / account.weightAt(firstLevel + step);
            }
            return this;
        }

        Account account() {
            return account;
        }

        int compareWith(OfTeam other) {
            // 1. The better priority, and awaited tasks first within it. Promoted tasks in the order of that.
            int order = Integer.compare(level, other.level);
            order = order != 0 ? order : Long.compare(promoted, other.promoted);
            // 2. A task for which backfill has held another back.
            order = order != 0 ? order : Boolean.compare(other.holdsOthers, holdsOthers);
            // 3. Level by level, the team or folder with less load per weight, then less recent use. In it, a promoted
            // task.
            int steps = this == other ? 0 : Math.max(shares.length, other.shares.length);
            for (int step = 0; order == 0 && step < steps; step++) {
                int own = Math.min(step, shares.length - 1);
                int theirs = Math.min(step, other.shares.length - 1);
                order = Double.compare(loadsPerWeight[own], other.loadsPerWeight[theirs]);
                if (order == 0 && shares[own] != other.shares[theirs]) {
                    order = Float.compare(recentUsePerWeight(own), other.recentUsePerWeight(theirs));
                }
            }
            return order != 0 ? order : Long.compare(promotedWithin, other.promotedWithin);
        }

        /** Rounded to a float, so that equal use ties whatever order it was summed in. */
        private float recentUsePerWeight(int step) {
            label.sumRecentUse();
            return (float) (shares[step].recentUse() / account.weightAt(firstLevel + step));
        }
    }

    /** Step 4, as of the last refresh. Under any buildOrder, a start must never move a build forward. */
    static final class OfBuild {
        private double major;
        private long minor;

        /** Whether no task with a later turn can rank better, so that those need not be ranked yet. */
        private boolean foremost;

        OfBuild refresh(Task task, Farm farm, LabelAgents label) {
            if (farm.policy().buildOrder() == BuildOrder.OLDEST) {
                major = task.build().began();
                minor = task.build().sequence();
            } else if (!farm.policy().buildOrder().ranksBuilds()) {
                foremost = !task.spec().wantsSeveralAgents();
                int least = task.spec().minAgents();
                major = foremost || farm.build(task).executorsOn(label) >= least ? 1 : 0;
            } else {
                minor = farm.build(task).executorsOn(label);
                major = minor < task.spec().minAgents() ? 0 : 1;
                foremost = major == 0 && minor == 0;
            }
            return this;
        }

        /** No worse than that of this task's build, or of any other in its group. */
        static OfBuild atBest(Task task, Farm farm) {
            OfBuild best = new OfBuild();
            boolean fixed =
                    !farm.policy().buildOrder().ranksBuilds() && !task.spec().wantsSeveralAgents();
            best.major = fixed ? 1 : farm.policy().buildOrder() == BuildOrder.OLDEST ? Double.NEGATIVE_INFINITY : 0;
            return best;
        }

        boolean isForemost() {
            return foremost;
        }
    }
}
