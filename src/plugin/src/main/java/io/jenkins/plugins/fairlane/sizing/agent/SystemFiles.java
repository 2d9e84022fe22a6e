package io.jenkins.plugins.fairlane.sizing.agent;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** The kernel's files. Any may be missing or forbidden, and a process's may vanish while it is read. For one thread. */
final class SystemFiles {
    private static final int MOST_BYTES = 4 << 20;

    private final String root;
    private byte[] buffer = new byte[8192];

    /** @param root what stands before each absolute path; empty for this system's own */
    SystemFiles(String root) {
        this.root = root;
    }

    /** Empty if it cannot be read. */
    String read(String path) {
        try (InputStream in = new FileInputStream(root + path)) {
            int length = in.readNBytes(buffer, 0, buffer.length);
            while (length == buffer.length && length < MOST_BYTES) {
                buffer = Arrays.copyOf(buffer, 2 * length);
                length += in.readNBytes(buffer, length, length);
            }
            return new String(buffer, 0, length, StandardCharsets.ISO_8859_1);
        } catch (IOException unreadable) {
            return "";
        }
    }

    String read(int pid, String name) {
        return read("/proc/" + pid + "/" + name);
    }

    Set<Integer> pids() {
        String[] names = new File(root + "/proc").list();
        Set<Integer> pids = new HashSet<>();
        for (String name : names == null ? new String[0] : names) {
            if (Character.isDigit(name.charAt(0))) {
                pids.add((int) numberAt(name, 0));
            }
        }
        return pids;
    }

    /** Unlike a cgroup's path, this is the same inside and outside a container. */
    String inode(String path) {
        try {
            return String.valueOf(Files.getAttribute(new File(root + path).toPath(), "unix:ino"));
        } catch (IOException | UnsupportedOperationException unknown) {
            return path;
        }
    }

    /** The number after the start of a line; -1 if there is none. */
    static long number(String text, String start) {
        if (text.startsWith(start)) {
            return numberAt(text, start.length());
        }
        int line = text.indexOf("\n" + start);
        return line < 0 ? -1 : numberAt(text, line + 1 + start.length());
    }

    /** The same with 0 if there is none. */
    static long amount(String text, String start) {
        return Math.max(0, number(text, start));
    }

    /** The number at that place, or after the blanks there; -1 if there is none, or it is as large as "no limit" is. */
    static long numberAt(String text, int place) {
        int from = place;
        while (from < text.length() && (text.charAt(from) == ' ' || text.charAt(from) == '\t')) {
            from++;
        }
        int to = from;
        while (to < text.length() && Character.isDigit(text.charAt(to))) {
            to++;
        }
        return to == from || to - from > 18 ? -1 : Long.parseLong(text, from, to, 10);
    }
}
