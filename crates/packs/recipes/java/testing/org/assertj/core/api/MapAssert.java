package org.assertj.core.api;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Assertions on a map. */
public final class MapAssert<K, V> extends SizedAssert<MapAssert<K, V>, Map<K, V>> {
    MapAssert(Map<K, V> actual) {
        super(actual);
    }

    @Override
    int size() {
        return present().size();
    }

    private GroupAssert<Object, Object> group(Object items) {
        return describing(new GroupAssert<>(items));
    }

    /** A map's own entries need not have an `equals`. */
    private static List<?> plain(Iterable<? extends Map.Entry<?, ?>> entries) {
        List<Object> plain = new ArrayList<>();
        entries.forEach(entry -> plain.add(new AbstractMap.SimpleEntry<>(entry)));
        return plain;
    }

    private GroupAssert<Object, Object> entries() {
        return group(plain(present().entrySet()));
    }

    public MapAssert<K, V> containsEntry(K key, V value) {
        boolean isThere = present().containsKey(key) && Objects.deepEquals(actual.get(key), value);
        return require(isThere, "to contain", Assertions.entry(key, value));
    }

    @SafeVarargs
    public final MapAssert<K, V> contains(Map.Entry<? extends K, ? extends V>... entries) {
        entries().containsAll(plain(Arrays.asList(entries)));
        return this;
    }

    @SafeVarargs
    public final MapAssert<K, V> containsOnly(Map.Entry<? extends K, ? extends V>... entries) {
        entries().hasSameElementsAs(plain(Arrays.asList(entries)));
        return this;
    }

    @SafeVarargs
    public final MapAssert<K, V> containsExactly(Map.Entry<? extends K, ? extends V>... entries) {
        entries().containsExactlyElementsOf(plain(Arrays.asList(entries)));
        return this;
    }

    public MapAssert<K, V> containsAllEntriesOf(Map<? extends K, ? extends V> other) {
        entries().containsAll(plain(other.entrySet()));
        return this;
    }

    public MapAssert<K, V> containsExactlyEntriesOf(Map<? extends K, ? extends V> other) {
        entries().containsExactlyElementsOf(plain(other.entrySet()));
        return this;
    }

    public MapAssert<K, V> containsExactlyInAnyOrderEntriesOf(Map<? extends K, ? extends V> other) {
        entries().hasSameElementsAs(plain(other.entrySet()));
        return this;
    }

    @SafeVarargs
    public final MapAssert<K, V> containsKeys(K... keys) {
        Arrays.asList(keys).forEach(this::containsKey);
        return this;
    }

    @SafeVarargs
    public final MapAssert<K, V> containsOnlyKeys(K... keys) {
        group(present().keySet()).hasSameElementsAs(Arrays.asList(keys));
        return this;
    }

    @SafeVarargs
    public final MapAssert<K, V> containsValues(V... values) {
        Arrays.asList(values).forEach(this::containsValue);
        return this;
    }

    public MapAssert<K, V> containsKey(K key) {
        return require(present().containsKey(key), "to have the key", key);
    }

    public MapAssert<K, V> doesNotContainKey(K key) {
        return require(!present().containsKey(key), "not to have the key", key);
    }

    public MapAssert<K, V> containsValue(V value) {
        return require(present().containsValue(value), "to have the value", value);
    }
}
