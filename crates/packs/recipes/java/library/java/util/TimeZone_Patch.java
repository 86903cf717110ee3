package java.util;

import sun.util.calendar.ZoneInfo;

class TimeZone_Patch {
    private static TimeZone defaultTimeZone;

    /** Made without the database of zones, which most programs then never read. */
    private static TimeZone setDefaultZone() {
        return defaultTimeZone = new ZoneInfo("UTC", 0);
    }
}
