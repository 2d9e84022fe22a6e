package io.jenkins.plugins.fairlane.testing;

import java.lang.ref.Reference;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** A real process that holds memory. Once it has all of it, it prints its own peak, as "VmHWM: 1234 kB". */
public final class Load {
    private Load() {}

    /** A command that holds so much, beside the JVM's own, for so long. */
    public static String command(int megabytes, int seconds) {
        return command(megabytes, seconds, 0);
    }

    /** @param threads how many more it has. With any it also keeps touching new pages, as a build tool does */
    public static String command(int megabytes, int seconds, int threads) {
        return "'%s/bin/java' -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx16m -XX:MaxDirectMemorySize=4g -cp '%s' %s %d %d %d"
                .formatted(
                        System.getProperty("java.home"),
                        Path.of(URI.create(Load.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toString())),
                        Load.class.getName(),
                        megabytes,
                        seconds,
                        threads);
    }

    /** A script that ends once such a process has its memory. Jenkins kills that at the end of the task. */
    public static String leftRunning(int megabytes) {
        return "(" + command(megabytes, 300) + " 2>/dev/null &) | { read -r peak; echo $peak; }";
    }

    public static void main(String[] arguments) throws Exception {
        ByteBuffer held = ByteBuffer.allocateDirect(Integer.parseInt(arguments[0]) << 20);
        int threads = Integer.parseInt(arguments[2]);
        for (int made = 0; made < threads; made++) {
            Thread idle = new Thread(LockSupport::park);
            idle.setDaemon(true);
            idle.start();
        }
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith("VmHWM:")) {
                System.out.println(line);
            }
        }
        // Jenkins cannot kill it once its agent is gone, so it also ends with its workspace.
        Path workspace = Path.of(System.getProperty("user.dir"));
        for (int tenth = 10 * Integer.parseInt(arguments[1]); tenth > 0 && Files.exists(workspace); tenth--) {
            Thread.sleep(100);
            if (threads > 0) {
                ByteBuffer.allocateDirect(8192);
            }
        }
        Reference.reachabilityFence(held);
    }
}
