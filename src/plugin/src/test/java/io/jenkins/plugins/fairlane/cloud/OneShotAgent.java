package io.jenkins.plugins.fairlane.cloud;

import hudson.Extension;
import hudson.FilePath;
import hudson.Launcher;
import hudson.model.Descriptor;
import hudson.model.Node;
import hudson.model.TaskListener;
import hudson.model.TopLevelItem;
import hudson.remoting.Channel;
import hudson.slaves.AbstractCloudComputer;
import hudson.slaves.AbstractCloudSlave;
import hudson.slaves.Cloud;
import io.jenkins.plugins.fairlane.testing.InProcessLauncher;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.durabletask.executors.OnceRetentionStrategy;

/** Is destroyed after one task. It shares the connection of the agent {@link #HOST}, so that a thousand stay cheap. */
public final class OneShotAgent extends AbstractCloudSlave {
    public static final String HOST = "host";

    private final String cloud;
    private volatile boolean connected;

    OneShotAgent(String name, String cloud, boolean connected) throws Descriptor.FormException, IOException {
        super(name, "unused", new InProcessLauncher());
        this.cloud = cloud;
        this.connected = connected;
        setRetentionStrategy(new OnceRetentionStrategy(10));
    }

    public Cloud getCloud() {
        return Jenkins.get().getCloud(cloud);
    }

    boolean isConnected() {
        return connected;
    }

    void connect() {
        connected = true;
        Jenkins.get().getQueue().scheduleMaintenance();
    }

    @Override
    public AbstractCloudComputer<OneShotAgent> createComputer() {
        return new AbstractCloudComputer<>(this) {
            @Override
            public Channel getChannel() {
                return connected && host() != null ? (Channel) host().getChannel() : null;
            }

            @Override
            public Charset getDefaultCharset() {
                return StandardCharsets.UTF_8;
            }

            @Override
            protected Future<?> _connect(boolean forceReconnect) {
                return CompletableFuture.completedFuture(null);
            }
        };
    }

    @Override
    public FilePath getRootPath() {
        return host().getRootPath();
    }

    @Override
    public FilePath getWorkspaceFor(TopLevelItem item) {
        return new FilePath(new File(Jenkins.get().getRootDir(), "one-shot-workspace"));
    }

    @Override
    public Launcher createLauncher(TaskListener listener) {
        return new Launcher.LocalLauncher(listener) {
            @Override
            public void kill(Map<String, String> environment) {
                // No build here starts a process, and looking for some is what a build would spend its time on.
            }
        };
    }

    @Override
    protected void _terminate(TaskListener listener) {}

    private static Node host() {
        return Jenkins.get().getNode(HOST);
    }

    @Extension
    public static final class DescriptorImpl extends SlaveDescriptor {
        @Override
        public boolean isInstantiable() {
            return false;
        }
    }
}
