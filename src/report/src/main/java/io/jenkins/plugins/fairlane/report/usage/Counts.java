package io.jenkins.plugins.fairlane.report.usage;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Whole amounts by small keys, at eight bytes each, since a year of totals has millions. Immutable. */
final class Counts extends AbstractMap<Integer, Long> {
    static final Counts NONE = new Counts(new long[0]);

    private static final int AMOUNT_BITS = 48;
    private static final long MOST = (1L << AMOUNT_BITS) - 1;

    /** The key stands above the amount, and they are in the order of their keys. */
    private final long[] packed;

    private Counts(long... packed) {
        this.packed = packed;
    }

    static Counts of(int key, long amount) {
        return amount == 0 ? NONE : new Counts(pack(key, amount));
    }

    static Counts of(Map<Integer, Long> amounts) {
        if (amounts instanceof Counts same) {
            return same;
        }
        long[] packed = new long[amounts.size()];
        int at = 0;
        for (Map.Entry<Integer, Long> each : amounts.entrySet()) {
            packed[at++] = pack(each.getKey(), each.getValue());
        }
        Arrays.sort(packed);
        return at == 0 ? NONE : new Counts(packed);
    }

    static <T> Counts sum(List<T> parts, Function<T, Map<Integer, Long>> amountsOf) {
        long[] byKey = {};
        for (T part : parts) {
            for (long each : of(amountsOf.apply(part)).packed) {
                int key = (int) (each >> AMOUNT_BITS);
                byKey = key < byKey.length ? byKey : Arrays.copyOf(byKey, key + 64);
                byKey[key] += each & MOST;
            }
        }
        int size = 0;
        for (int key = 0; key < byKey.length; key++) {
            if (byKey[key] != 0) {
                byKey[size++] = pack(key, byKey[key]);
            }
        }
        return size == 0 ? NONE : new Counts(Arrays.copyOf(byKey, size));
    }

    @Override
    public int size() {
        return packed.length;
    }

    @Override
    public Set<Map.Entry<Integer, Long>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Map.Entry<Integer, Long>> iterator() {
                return Arrays.stream(packed)
                        .mapToObj(each -> Map.entry((int) (each >> AMOUNT_BITS), each & MOST))
                        .iterator();
            }

            @Override
            public int size() {
                return packed.length;
            }
        };
    }

    private static long pack(int key, long amount) {
        if (key < 0 || key > Short.MAX_VALUE || amount < 0) {
            throw new IllegalArgumentException("no count: " + amount + " at " + key);
        }
        return (long) key << AMOUNT_BITS | Math.min(amount, MOST);
    }
}
