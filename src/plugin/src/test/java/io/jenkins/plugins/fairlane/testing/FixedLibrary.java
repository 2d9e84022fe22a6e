package io.jenkins.plugins.fairlane.testing;

import hudson.Extension;
import hudson.FilePath;
import hudson.model.Run;
import hudson.model.TaskListener;
import java.util.Map;
import java.util.TreeMap;
import org.jenkinsci.plugins.workflow.libs.LibraryConfiguration;
import org.jenkinsci.plugins.workflow.libs.LibraryRetriever;
import org.jenkinsci.plugins.workflow.libs.LibraryRetrieverDescriptor;

/** A Pipeline library whose files a test spells out. */
public final class FixedLibrary extends LibraryRetriever {
    private final Map<String, String> files;

    private FixedLibrary(Map<String, String> files) {
        this.files = new TreeMap<>(files);
    }

    public static LibraryConfiguration of(String name, Map<String, String> files) {
        LibraryConfiguration library = new LibraryConfiguration(name, new FixedLibrary(files));
        library.setDefaultVersion("main");
        return library;
    }

    @Override
    public void retrieve(
            String name, String version, boolean changelog, FilePath target, Run<?, ?> run, TaskListener listener)
            throws Exception {
        retrieve(name, version, target, run, listener);
    }

    @Override
    public void retrieve(String name, String version, FilePath target, Run<?, ?> run, TaskListener listener)
            throws Exception {
        for (Map.Entry<String, String> file : files.entrySet()) {
            target.child(file.getKey()).write(file.getValue(), "UTF-8");
        }
    }

    @Extension
    public static final class DescriptorImpl extends LibraryRetrieverDescriptor {}
}
