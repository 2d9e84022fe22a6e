package io.jenkins.plugins.fairlane.preemption;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.jenkinsci.plugins.scriptsecurity.sandbox.groovy.GroovySandbox;
import org.jenkinsci.plugins.workflow.cps.CpsFlowExecution;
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

    /** Call on the Pipeline's thread. */
    static List<Throwable> of(CpsFlowExecution execution) {
        // A script's classes can have their own writeObject, which must stay in the sandbox.
        GroovySandbox.Scope sandbox = new GroovySandbox().enter();
        try (HeldErrors walk = new HeldErrors()) {
            walk.writeObject(execution.programPromise.get());
            return walk.found;
        } catch (IOException | ExecutionException | InterruptedException failure) {
            throw new IllegalStateException("Cannot read the state of " + execution, failure);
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
