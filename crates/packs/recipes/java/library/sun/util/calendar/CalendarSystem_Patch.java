package sun.util.calendar;

class CalendarSystem_Patch {
    /** The Gregorian calendar is Julian before 1582, and no other is available. */
    public static CalendarSystem forName(String name) {
        return name.equals("julian") ? new JulianCalendar() : CalendarSystem.getGregorianCalendar();
    }
}
