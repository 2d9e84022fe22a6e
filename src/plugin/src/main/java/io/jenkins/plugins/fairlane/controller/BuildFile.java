package io.jenkins.plugins.fairlane.controller;

import com.thoughtworks.xstream.XStreamException;
import hudson.model.Action;
import hudson.model.Job;
import hudson.model.Result;
import hudson.model.Run;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import jenkins.util.xstream.XStreamDOM;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * What a build's {@code build.xml} says. Asking Jenkins for a build would load it, which resumes an unfinished Pipeline,
 * rewrites a damaged one and runs the code of all its actions.
 */
@Restricted(NoExternalUse.class)
public record BuildFile(Job<?, ?> job, int number, XStreamDOM xml) {
    /** Empty if there is no such build, or it has just begun. */
    public static Optional<BuildFile> read(Job<?, ?> job, int number) throws IOException {
        Path file = fileOf(job, number);
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            return Optional.of(new BuildFile(job, number, XStreamDOM.from(in)));
        } catch (XStreamException damage) {
            throw new IOException(file + " is damaged", damage);
        }
    }

    public static Path fileOf(Job<?, ?> job, int number) {
        return folderOf(job, number).resolve("build.xml");
    }

    /** The builds on executors, whose files are missing or out of date. */
    public static List<Run<?, ?>> running() {
        return Stream.of(Jenkins.get().getComputers())
                .flatMap(computer -> computer.getAllExecutors().stream())
                .<Run<?, ?>>mapMulti((executor, runs) -> {
                    if (executor.getCurrentExecutable() instanceof Run<?, ?> run) {
                        runs.accept(run);
                    }
                })
                .toList();
    }

    /** As {@link Run#getExternalizableId}. */
    public String id() {
        return job.getFullName() + "#" + number;
    }

    public Path folder() {
        return folderOf(job, number);
    }

    public String displayName() {
        return text("displayName").orElse("#" + number);
    }

    public long queueId() {
        return whole("queueId", Run.QUEUE_ID_UNKNOWN);
    }

    /** As {@link Run#getTimeInMillis}. */
    public long scheduledMillis() {
        return whole("timestamp", 0);
    }

    public long startedMillis() {
        long started = whole("startTime", 0);
        return started == 0 ? scheduledMillis() : started;
    }

    public long durationMillis() {
        return whole("duration", 0);
    }

    public @Nullable Result result() {
        return text("result").map(Result::fromString).orElse(null);
    }

    /** The text of the first element at that path. */
    public Optional<String> text(String... path) {
        return texts(path).stream().findFirst();
    }

    public List<String> texts(String... path) {
        return elements(path)
                .map(element -> Objects.toString(element.getValue(), ""))
                .toList();
    }

    /** Its first action of exactly this type that can be read. */
    public <T extends Action> @Nullable T action(Class<T> type) {
        for (XStreamDOM stored : elements("actions", Run.XSTREAM2.getMapper().serializedClass(type))
                .toList()) {
            try {
                return type.cast(withoutBuilds(stored).unmarshal(Run.XSTREAM2));
            } catch (XStreamException unreadable) {
                // Jenkins would do without it too.
                continue;
            }
        }
        return null;
    }

    private long whole(String name, long otherwise) {
        return text(name).map(Long::parseLong).orElse(otherwise);
    }

    private Stream<XStreamDOM> elements(String... path) {
        Stream<XStreamDOM> found = Stream.of(xml);
        for (String name : path) {
            found = found.flatMap(BuildFile::children).filter(child -> name.equals(child.getTagName()));
        }
        return found;
    }

    /** Reading a reference to a build would load that build. */
    private static XStreamDOM withoutBuilds(XStreamDOM element) {
        return element.getChildren() == null
                ? element
                : new XStreamDOM(
                        element.getTagName(),
                        element.getAttributeMap(),
                        children(element)
                                .filter(child -> !"hudson.model.Run$Replacer".equals(child.getAttribute("resolves-to")))
                                .map(BuildFile::withoutBuilds)
                                .toList());
    }

    private static Stream<XStreamDOM> children(XStreamDOM element) {
        return Stream.ofNullable(element.getChildren()).flatMap(List::stream);
    }

    private static Path folderOf(Job<?, ?> job, int number) {
        return job.getBuildDir().toPath().resolve(String.valueOf(number));
    }
}
