package sun.util.locale.provider;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import jdk.internal.wasm.TableReader;
import jdk.internal.wasm.Tables;
import sun.util.calendar.ZoneInfoFile;

/** The names of time zones, in English whatever the locale. */
public final class TimeZoneNameUtility {
    private static final int STANDARD = 1;
    private static final int DAYLIGHT = 3;
    private static final int GENERIC = 5;

    private static Map<String, String> zones;

    private TimeZoneNameUtility() {}

    public static String[][] getZoneStrings(Locale locale) {
        String[][] rows = new String[zones().size()][];
        int count = 0;
        for (String id : zones().keySet()) rows[count++] = retrieveDisplayNames(id, locale);
        return rows;
    }

    /** The id, then a long and a short name of each kind. The names are null if the zone has none. */
    public static String[] retrieveDisplayNames(String id, Locale locale) {
        String names = zones().get(id);
        if (names != null) return TableReader.items(id + "|" + zones().getOrDefault(names, names));
        String[] row = new String[GENERIC + 2];
        if (id.startsWith("Etc/GMT")) {
            Arrays.fill(row, ZoneInfoFile.toCustomID(TimeZone.getTimeZone(id).getRawOffset()));
        }
        row[0] = id;
        return row;
    }

    public static String retrieveDisplayName(String id, boolean daylight, int style, Locale locale) {
        return name(id, daylight ? DAYLIGHT : STANDARD, style);
    }

    public static String retrieveGenericDisplayName(String id, int style, Locale locale) {
        return name(id, GENERIC, style);
    }

    /** A locale's extensions are ignored. */
    public static Optional<String> convertLDMLShortID(String id) {
        return Optional.empty();
    }

    private static String name(String id, int kind, int style) {
        return retrieveDisplayNames(id, Locale.US)[style == TimeZone.LONG ? kind : kind + 1];
    }

    private static Map<String, String> zones() {
        if (zones == null) zones = TableReader.addEntries(new LinkedHashMap<>(), Tables.zoneNames());
        return zones;
    }
}
