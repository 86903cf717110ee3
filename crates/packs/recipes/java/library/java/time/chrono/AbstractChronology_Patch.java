package java.time.chrono;

import java.time.DateTimeException;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** ISO's is the only chronology. */
class AbstractChronology_Patch {
    static {}

    static Chronology ofLocale(Locale locale) {
        Objects.requireNonNull(locale, "locale");
        return IsoChronology.INSTANCE;
    }

    static Chronology of(String id) {
        if (Objects.requireNonNull(id, "id").equals("ISO") || id.equals("iso8601")) return IsoChronology.INSTANCE;
        throw new DateTimeException("Unknown chronology: " + id);
    }

    static Set<Chronology> getAvailableChronologies() {
        return new HashSet<>(Set.of(IsoChronology.INSTANCE));
    }
}
