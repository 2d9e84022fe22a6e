package io.jenkins.plugins.fairlane.report.usage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The renames, moves and deletions of jobs and folders, by which a job keeps its past. Immutable. */
public final class Moves {
    private final List<Move> moves;
    private final double latest;

    /** Positions in the list, by the name that they start from, and by each folder around that. */
    private final Map<String, List<Integer>> byName = new HashMap<>();

    private final Map<String, List<Integer>> byFolder = new HashMap<>();

    /** @param moves oldest first */
    public Moves(List<Move> moves) {
        this.moves = List.copyOf(moves);
        latest = moves.stream().mapToDouble(Move::time).max().orElse(Double.NEGATIVE_INFINITY);
        for (int at = 0; at < moves.size(); at++) {
            String name = moves.get(at).from();
            byName.computeIfAbsent(name, first -> new ArrayList<>()).add(at);
            while (!name.isEmpty()) {
                name = folderOf(name);
                byFolder.computeIfAbsent(name, first -> new ArrayList<>()).add(at);
            }
        }
    }

    /** What has become of the job that bore this name at that time. */
    public JobName follow(JobName job, double since) {
        JobName present = job;
        for (int at = since > latest ? moves.size() : next(job, 0, since);
                at < moves.size();
                at = next(present, at + 1, since)) {
            present = moves.get(at).applyTo(present);
        }
        return present;
    }

    /** The position of the next move that concerns it. A deleted job moves only with its folders. */
    private int next(JobName job, int from, double since) {
        int next =
                job.standsForSeveral() && !job.gone() ? first(byFolder.get(job.folder()), from, since) : moves.size();
        for (String name = job.gone() ? job.folder() : job.name(); !name.isEmpty(); name = folderOf(name)) {
            next = Math.min(next, first(byName.get(name), from, since));
        }
        return next;
    }

    private int first(@Nullable List<Integer> positions, int from, double since) {
        if (positions != null) {
            int found = Collections.binarySearch(positions, from);
            for (int at : positions.subList(found < 0 ? -found - 1 : found, positions.size())) {
                if (moves.get(at).time() >= since) {
                    return at;
                }
            }
        }
        return moves.size();
    }

    private static String folderOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }

    private static boolean isWithin(String name, String folder) {
        return folder.isEmpty() || name.equals(folder) || name.startsWith(folder + "/");
    }

    /**
     * Of a job, or of a folder with all that is in it. The plugin stores it under these names.
     *
     * @param to null if it was deleted
     */
    public record Move(double time, String from, @Nullable String to) {
        public Move {
            Objects.requireNonNull(from);
        }

        /** Whether this move of a folder has already taken that item there. */
        public boolean implies(Move other) {
            return to != null
                    && other.from.startsWith(from + "/")
                    && (to + other.from.substring(from.length())).equals(other.to);
        }

        private JobName applyTo(JobName job) {
            if (to != null && isWithin(job.name(), from)) {
                return new JobName(to + job.name().substring(from.length()), job.gone(), job.team());
            }
            return to != null && isWithin(to, job.folder()) ? job : new JobName(job.name(), true, job.team());
        }
    }
}
