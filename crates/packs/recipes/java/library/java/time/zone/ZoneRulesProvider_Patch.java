package java.time.zone;

import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Set;

/** The database is read when a program first names a zone, so that it takes no room in the snapshot. */
class ZoneRulesProvider_Patch {
    private static ZoneRulesProvider database;
    private static Set<String> ZONE_IDS;

    static {}

    public static Set<String> getAvailableZoneIds() {
        if (ZONE_IDS == null) ZONE_IDS = Collections.unmodifiableSet(getProvider(null).provideZoneIds());
        return ZONE_IDS;
    }

    public static ZoneRules getRules(String id, boolean forCaching) {
        // The default zone does without the database.
        return id.equals("UTC") ? ZoneOffset.UTC.getRules() : getProvider(id).provideRules(id, forCaching);
    }

    private static ZoneRulesProvider getProvider(String id) {
        if (database == null) database = new TzdbZoneRulesProvider();
        return database;
    }
}
