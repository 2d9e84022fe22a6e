package io.jenkins.plugins.fairlane.testing;

import hudson.init.InitMilestone;
import hudson.init.Initializer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import jenkins.model.Jenkins;

/** Gives every new home the same instance identity. Finding an RSA key takes longer than all the rest of a start. */
public final class SharedIdentity {
    private static String key;

    private SharedIdentity() {}

    @Initializer(before = InitMilestone.EXTENSIONS_AUGMENTED)
    public static void putInThisHome() throws IOException, NoSuchAlgorithmException {
        putIn(Jenkins.get().getRootDir());
    }

    /** The plugin takes over a key that it finds unencrypted. */
    static synchronized void putIn(File home) throws IOException, NoSuchAlgorithmException {
        if (key == null) {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            // PEMEncodable cannot be used before its plugin has started.
            key = "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n"
                    .formatted(Base64.getMimeEncoder()
                            .encodeToString(
                                    generator.generateKeyPair().getPrivate().getEncoded()));
        }
        if (!new File(home, "identity.key.enc").exists()) {
            Files.writeString(new File(home, "identity.key").toPath(), key);
        }
    }
}
