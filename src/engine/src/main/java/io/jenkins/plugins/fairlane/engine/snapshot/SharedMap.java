package io.jenkins.plugins.fairlane.engine.snapshot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable map whose changed copy shares all buckets but those that the change touches. */
record SharedMap<K, V>(List<Map<K, V>> buckets, int size) {
    private static final int BUCKETS = 256;

    SharedMap() {
        this(Collections.nCopies(BUCKETS, Map.of()), 0);
    }

    @Nullable
    V get(K key) {
        return buckets.get(bucketOf(key)).get(key);
    }

    /** @param changes null removes a key */
    SharedMap<K, V> with(Map<K, @Nullable V> changes) {
        List<Map<K, V>> changed = new ArrayList<>(buckets);
        int entries = size;
        for (Map.Entry<K, @Nullable V> change : changes.entrySet()) {
            int at = bucketOf(change.getKey());
            Map<K, V> bucket = changed.get(at) == buckets.get(at) ? new HashMap<>(buckets.get(at)) : changed.get(at);
            entries -= bucket.size();
            bucket.compute(change.getKey(), (same, before) -> change.getValue());
            entries += bucket.size();
            changed.set(at, bucket);
        }
        return new SharedMap<>(changed, entries);
    }

    /** By the high bits, since each bucket's own table goes by the low ones. */
    private static int bucketOf(Object key) {
        return key.hashCode() * 0x9E3779B9 >>> Integer.numberOfLeadingZeros(BUCKETS - 1);
    }
}
