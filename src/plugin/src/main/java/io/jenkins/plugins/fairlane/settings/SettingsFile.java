package io.jenkins.plugins.fairlane.settings;

import com.thoughtworks.xstream.converters.Converter;
import com.thoughtworks.xstream.converters.MarshallingContext;
import com.thoughtworks.xstream.converters.UnmarshallingContext;
import com.thoughtworks.xstream.io.HierarchicalStreamReader;
import com.thoughtworks.xstream.io.HierarchicalStreamWriter;
import hudson.XmlFile;
import hudson.util.XStream2;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.form.TextElements;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The policy on disk. A file that cannot be used stays as it is, and is set aside before another takes its place. */
final class SettingsFile {
    private static final Logger LOGGER = Logger.getLogger(SettingsFile.class.getName());
    private static final String VERSION = "1";

    private final XmlFile file;
    private volatile @Nullable String fault;

    SettingsFile(File path) {
        XStream2 xstream = new XStream2();
        xstream.alias("fairlane", WrittenPolicy.class);
        xstream.registerConverter(new PolicyConverter());
        file = new XmlFile(xstream, path);
    }

    XmlFile xml() {
        return file;
    }

    /** Why the file is not in use, if it is not. */
    @Nullable
    String fault() {
        return fault;
    }

    WrittenPolicy read() {
        fault = null;
        try {
            return file.exists() ? (WrittenPolicy) file.read() : WrittenPolicy.DEFAULTS;
        } catch (IOException | ClassCastException failure) {
            fault = explain(failure);
            LOGGER.log(Level.WARNING, failure, () -> "Fairlane runs on its defaults, since it cannot use " + file);
            return WrittenPolicy.DEFAULTS;
        }
    }

    void write(WrittenPolicy settings) throws IOException {
        if (fault != null && file.exists()) {
            Path path = file.getFile().toPath();
            Path aside = Files.move(path, Path.of(path + ".unusable-" + System.currentTimeMillis()));
            LOGGER.warning(() -> "Fairlane's earlier settings are kept in " + aside);
        }
        fault = null;
        file.write(settings);
    }

    private static String explain(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof InvalidInputException) {
                return cause.getMessage();
            }
        }
        return "it is damaged or cannot be read";
    }

    private static final class PolicyConverter implements Converter {
        @Override
        @SuppressWarnings("rawtypes") // XStream's own signature
        public boolean canConvert(Class type) {
            return type == WrittenPolicy.class;
        }

        @Override
        public void marshal(Object source, HierarchicalStreamWriter writer, MarshallingContext context) {
            WrittenPolicy settings = (WrittenPolicy) source;
            writer.addAttribute("version", VERSION);
            TextElements.write(settings.topLevel(), writer);
            for (PolicyForm.Listing listing : PolicyForm.LISTINGS) {
                writer.startNode(listing.name());
                for (Map<String, String> entry : settings.entries(listing)) {
                    writer.startNode(listing.kind());
                    TextElements.write(entry, writer);
                    writer.endNode();
                }
                writer.endNode();
            }
        }

        @Override
        public Object unmarshal(HierarchicalStreamReader reader, UnmarshallingContext context) {
            String version = reader.getAttribute("version");
            if (!VERSION.equals(version)) {
                throw new InvalidInputException(
                        version == null ? "it names no version" : "it was written by a newer version of Fairlane");
            }
            Map<String, Object> settings = new LinkedHashMap<>();
            while (reader.hasMoreChildren()) {
                reader.moveDown();
                String text = reader.getValue().strip();
                settings.put(reader.getNodeName(), reader.hasMoreChildren() ? entries(reader) : text);
                reader.moveUp();
            }
            return WrittenPolicy.parse(settings);
        }

        private static List<Map<String, String>> entries(HierarchicalStreamReader reader) {
            List<Map<String, String>> entries = new ArrayList<>();
            while (reader.hasMoreChildren()) {
                reader.moveDown();
                entries.add(TextElements.read(reader));
                reader.moveUp();
            }
            return entries;
        }
    }
}
