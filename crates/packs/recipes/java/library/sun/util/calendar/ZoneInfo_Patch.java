package sun.util.calendar;

import java.util.TimeZone;

/** Every way into the database of zones starts with one of these. */
class ZoneInfo_Patch {
    public static TimeZone getTimeZone(String id) {
        ZoneInfoFile_Patch.loadOnce();
        return ZoneInfoFile.getZoneInfo(id);
    }

    public static String[] getAvailableIDs() {
        ZoneInfoFile_Patch.loadOnce();
        return ZoneInfoFile.getZoneIds();
    }

    public static String[] getAvailableIDs(int rawOffset) {
        ZoneInfoFile_Patch.loadOnce();
        return ZoneInfoFile.getZoneIds(rawOffset);
    }
}
