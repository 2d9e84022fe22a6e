package io.jenkins.plugins.fairlane.engine.snapshot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable map whose changed copy shares all buckets but those that the change touches. */
final class SharedMap<K, V> {
    private static final int BUCKETS = 256;

    private final List<Map<K, V>> buckets;

    SharedMap() {
        this(Collections.nCopies(BUCKETS, Map.of()));
    }

    private SharedMap(List<Map<K, V>> buckets) {
        this.buckets = buckets;
    }

    @Nullable
    V get(K key) {
        return buckets.get(bucketOf(key)).get(key);
    }

    /** @param changes null removes a key */
    SharedMap<K, V> with(Map<K, @Nullable V> changes) {
        List<Map<K, V>> changed = new ArrayList<>(buckets);
        changes.forEach((key, value) -> {
            int at = bucketOf(key);
            if (changed.get(at) == buckets.get(at)) {
                changed.set(at, new HashMap<>(buckets.get(at)));
            }
            changed.get(at).compute(key, (same, before) -> value);
        });
        return new SharedMap<>(changed);
    }

    /** By the high bits, since each bucket's own table goes by the low ones. */
    private static int bucketOf(Object key) {
        return key.hashCode() * 0x9E3779B9 >>> Integer.numberOfLeadingZeros(BUCKETS - 1);
    }
}
