package io.jenkins.plugins.fairlane.status;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Who has had some agents over time. All tasks that wait for them share it, so its cost does not grow with the queue.
 * Older spans are joined to keep it small. Immutable, and its components' names are stored.
 *
 * @param spans each lasts until the next, and the last until now
 */
record AgentUse(List<Span> spans) {
    static final AgentUse NONE = new AgentUse(List.of());
    static final int MOST_SPANS = 48;

    private static final int MOST_TEAMS = 12;
    private static final int MOST_BUILDS = 10;

    AgentUse {
        spans = List.copyOf(spans);
    }

    /** @param holders their executors from then on */
    AgentUse with(Holders holders, double time) {
        Span last = spans.isEmpty() ? null : spans.get(spans.size() - 1);
        if (last != null && last.executors().equals(holders)) {
            return this;
        }
        List<Span> next = new ArrayList<>(spans);
        double from = last == null ? time : Math.max(time, last.from());
        if (last != null && last.from() >= from) {
            next.remove(next.size() - 1);
        }
        next.add(new Span(from, holders, false));
        if (next.size() > MOST_SPANS) {
            joinTwo(next);
        }
        return new AgentUse(next);
    }

    /** Without the spans that had ended by then. */
    AgentUse since(double time) {
        int first = 0;
        while (first + 1 < spans.size() && spans.get(first + 1).from() <= time) {
            first++;
        }
        return first == 0 ? this : new AgentUse(spans.subList(first, spans.size()));
    }

    /** In executor seconds. */
    Holders between(double from, double until) {
        return sum(spans, from, until);
    }

    private static Holders sum(List<Span> spans, double from, double until) {
        Map<String, Double> teams = new LinkedHashMap<>();
        Map<String, Double> builds = new LinkedHashMap<>();
        for (int at = 0; at < spans.size(); at++) {
            Span span = spans.get(at);
            double end =
                    at + 1 < spans.size() ? Math.min(until, spans.get(at + 1).from()) : until;
            double seconds = end - Math.max(from, span.from());
            if (seconds > 0) {
                span.executors().teams().forEach((team, held) -> teams.merge(team, held * seconds, Double::sum));
                // A build in a joined span may have ended before the time that is asked about.
                if (!span.joined() || span.from() >= from) {
                    span.executors().builds().forEach((id, held) -> builds.merge(id, held * seconds, Double::sum));
                }
            }
        }
        return Holders.of(teams, builds);
    }

    /** Those that are shortest for their age, so that every wait is told about equally well for its length. */
    private static void joinTwo(List<Span> spans) {
        double now = spans.get(spans.size() - 1).from();
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int at = 0; at + 2 < spans.size(); at++) {
            double from = spans.get(at).from();
            double part = (spans.get(at + 2).from() - from) / (now - from);
            if (part < least) {
                least = part;
                best = at;
            }
        }
        double from = spans.get(best).from();
        double until = spans.get(best + 2).from();
        spans.set(best, new Span(from, sum(spans, from, until).per(until - from), true));
        spans.remove(best + 1);
    }

    /** @param executors their mean, if it has been joined from several */
    record Span(double from, Holders executors, boolean joined) {
        Span {
            Objects.requireNonNull(executors.teams());
            Objects.requireNonNull(executors.builds());
        }
    }

    /** @param builds the largest, each as "job#number" */
    record Holders(Map<String, Double> teams, Map<String, Double> builds) {
        static final Holders NOBODY = new Holders(Map.of(), Map.of());

        static Holders of(Map<String, Double> teams, Map<String, Double> builds) {
            return new Holders(
                    Largest.withRest(teams, MOST_TEAMS, Activity.OTHER_TEAMS), Largest.of(builds, MOST_BUILDS));
        }

        private Holders per(double seconds) {
            Holders mean = new Holders(new LinkedHashMap<>(teams), new LinkedHashMap<>(builds));
            mean.teams.replaceAll((team, amount) -> amount / seconds);
            mean.builds.replaceAll((build, amount) -> amount / seconds);
            return mean;
        }
    }
}
