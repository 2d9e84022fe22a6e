package io.jenkins.plugins.fairlane.testing;

import hudson.Extension;
import hudson.model.Computer;
import hudson.model.Descriptor;
import hudson.model.TaskListener;
import hudson.remoting.Channel;
import hudson.remoting.ChannelBuilder;
import hudson.remoting.FastPipedInputStream;
import hudson.remoting.FastPipedOutputStream;
import hudson.slaves.ComputerLauncher;
import hudson.slaves.SlaveComputer;
import java.io.IOException;
import org.jenkinsci.remoting.CallableDecorator;

/** Connects an agent over real remoting, but within this JVM, which is far quicker than starting another. */
public final class InProcessLauncher extends ComputerLauncher {
    private final transient CallableDecorator onAgent;

    public InProcessLauncher() {
        this(null);
    }

    /** @param onAgent sees every request that the agent gets */
    public InProcessLauncher(CallableDecorator onAgent) {
        this.onAgent = onAgent;
    }

    @Override
    public void launch(SlaveComputer computer, TaskListener listener) throws IOException, InterruptedException {
        FastPipedInputStream controllerIn = new FastPipedInputStream();
        FastPipedInputStream agentIn = new FastPipedInputStream();
        FastPipedOutputStream controllerOut = new FastPipedOutputStream(agentIn);
        FastPipedOutputStream agentOut = new FastPipedOutputStream(controllerIn);
        ChannelBuilder agentSide =
                new ChannelBuilder(computer.getName(), Computer.threadPoolForRemoting).withMode(Channel.Mode.BINARY);
        if (onAgent != null) {
            agentSide.with(onAgent);
        }
        Computer.threadPoolForRemoting.submit(() -> agentSide.build(agentIn, agentOut));
        computer.setChannel(controllerIn, controllerOut, listener, null);
    }

    @Extension
    public static final class DescriptorImpl extends Descriptor<ComputerLauncher> {}
}
