package io.jenkins.plugins.fairlane.pipeline;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jenkinsci.plugins.scriptsecurity.sandbox.groovy.GroovySandbox;
import org.jenkinsci.plugins.workflow.pickles.PickleFactory;
import org.jspecify.annotations.Nullable;

/**
 * Finds the errors that a script still holds. The flow graph cannot tell a {@code finally} that will throw one on from
 * a {@code catch} that is over, but the program's state can: this walks it as saving it would, and writes nothing.
 */
final class HeldErrors extends ObjectOutputStream {
    private final List<Throwable> found = new ArrayList<>();
    private final List<PickleFactory> pickles = List.copyOf(PickleFactory.all());

    private HeldErrors() throws IOException {
        super(OutputStream.nullOutputStream());
        enableReplaceObject(true);
    }

    static List<Throwable> in(Object program) throws IOException {
        // A script's classes can have their own writeObject, which must stay in the sandbox.
        GroovySandbox.Scope sandbox = new GroovySandbox().enter();
        try (HeldErrors walk = new HeldErrors()) {
            walk.writeObject(program);
            return walk.found;
        } finally {
            sandbox.close();
        }
    }

    @Override
    protected @Nullable Object replaceObject(Object object) {
        if (object instanceof Throwable error) {
            found.add(error);
            return null;
        }
        boolean plain = object instanceof Serializable
                && pickles.stream().allMatch(pickle -> pickle.writeReplace(object) == null);
        return plain ? object : null;
    }
}
