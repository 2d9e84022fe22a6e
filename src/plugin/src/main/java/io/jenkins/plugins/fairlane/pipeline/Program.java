package io.jenkins.plugins.fairlane.pipeline;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import groovy.lang.Script;
import hudson.model.Result;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jenkinsci.plugins.scriptsecurity.sandbox.groovy.GroovySandbox;
import org.jenkinsci.plugins.workflow.cps.CpsFlowExecution;
import org.jenkinsci.plugins.workflow.cps.CpsThread;
import org.jenkinsci.plugins.workflow.cps.DSL;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.pickles.PickleFactory;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A running Pipeline's script. All of this needs {@link Feature#PREEMPTION}. */
@Restricted(NoExternalUse.class)
public final class Program {
    private final CpsFlowExecution execution;

    public Program(FlowExecution execution) {
        this.execution = (CpsFlowExecution) execution;
    }

    /** An instance of a Groovy class of ours, for the script on whose thread this is called. It is given the steps. */
    public static Object instantiate(String groovyClass, Script script) throws ReflectiveOperationException {
        return CpsThread.current()
                .getExecution()
                .getTrustedShell()
                .getClassLoader()
                .loadClass(groovyClass)
                .getConstructor(DSL.class)
                .newInstance(script.getBinding().getVariable("steps"));
    }

    /** Writes to the log of the build whose script runs on this thread, if any does, and the feature is on. */
    public static void println(String line) throws IOException {
        CpsThread thread = Feature.PREEMPTION.isOn() ? CpsThread.current() : null;
        if (thread != null) {
            thread.getExecution().getOwner().getListener().getLogger().println(line);
        }
    }

    public boolean isPaused() {
        return execution.isPaused();
    }

    /** The result so far, which an abort sets before it reaches any step. */
    public Result result() {
        return execution.getResult();
    }

    /** The errors that the script still holds. Call on its thread. */
    public List<Throwable> heldErrors() throws IOException {
        // A script's classes can have their own writeObject, which must stay in the sandbox.
        GroovySandbox.Scope sandbox = new GroovySandbox().enter();
        try (HeldErrors walk = new HeldErrors()) {
            walk.writeObject(Futures.getUnchecked(execution.programPromise));
            return walk.found;
        } finally {
            sandbox.close();
        }
    }

    /**
     * Asks a question on the script's own thread, where it stands still. The question is either answered in full or
     * never put: patience runs out only while it has not begun.
     *
     * @param question is given the steps that are running
     * @return false if it was never put
     */
    public boolean ask(Predicate<List<StepExecution>> question, Duration patience)
            throws InterruptedException, ExecutionException {
        Thread caller = Thread.currentThread();
        while (!execution.isComplete()) {
            // Pipeline has no way to run code on its thread, but that is where it tells listeners of its current steps.
            ListenableFuture<List<StepExecution>> steps = execution.getCurrentExecutions(false);
            AtomicBoolean taken = new AtomicBoolean();
            FutureTask<Boolean> answer = new FutureTask<>(() -> !taken.getAndSet(true) && question.test(steps.get()));
            steps.addListener(answer, task -> {
                if (Thread.currentThread() == caller) {
                    answer.cancel(false);
                } else {
                    task.run();
                }
            });
            if (!answer.isCancelled()) {
                try {
                    return answer.get(patience.toMillis(), TimeUnit.MILLISECONDS);
                } catch (TimeoutException slow) {
                    return taken.getAndSet(true) && answer.get();
                }
            }
            if (steps.get().isEmpty()) {
                break;
            }
        }
        return false;
    }

    /**
     * Finds the errors that a script still holds. The flow graph cannot tell a {@code finally} that will throw one on from
     * a {@code catch} that is over, but the program's state can: this walks it as saving it would, and writes nothing.
     */
    private static final class HeldErrors extends ObjectOutputStream {
        private final List<Throwable> found = new ArrayList<>();
        private final List<PickleFactory> pickles = List.copyOf(PickleFactory.all());

        private HeldErrors() throws IOException {
            super(OutputStream.nullOutputStream());
            enableReplaceObject(true);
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
}
