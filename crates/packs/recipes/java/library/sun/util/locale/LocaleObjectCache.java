package sun.util.locale;

import java.util.HashMap;

/** Locales are few and small, so they are kept for good. */
public abstract class LocaleObjectCache<K, V> {
    private final HashMap<K, V> values = new HashMap<>();

    public V get(K key) {
        V value = values.get(key);
        if (value == null) {
            K normal = normalizeKey(key);
            values.put(normal, value = createObject(normal));
        }
        return value;
    }

    protected abstract V createObject(K key);

    protected K normalizeKey(K key) {
        return key;
    }
}
