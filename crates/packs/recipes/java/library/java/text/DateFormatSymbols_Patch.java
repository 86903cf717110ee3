package java.text;

import java.util.Arrays;
import java.util.Locale;
import sun.util.locale.provider.LocaleResources;

class DateFormatSymbols_Patch {
    String[] eras;
    String[] months;
    String[] shortMonths;
    String[] weekdays;
    String[] shortWeekdays;
    String[] ampms;
    String localPatternChars;
    Locale locale;

    private static native String[] toOneBasedArray(String[] items);

    /** The JDK's getters and setters copy the arrays, so they can be shared. */
    private void initializeData(Locale locale) {
        LocaleResources resources = LocaleResources.of(locale);
        this.locale = locale;
        eras = resources.list("Eras");
        months = resources.list("MonthNames");
        shortMonths = resources.list("MonthAbbreviations");
        weekdays = toOneBasedArray(resources.list("DayNames"));
        shortWeekdays = toOneBasedArray(resources.list("DayAbbreviations"));
        ampms = Arrays.copyOf(resources.list("AmPmMarkers"), 2);
        localPatternChars = resources.text("DateTimePatternChars", null);
    }
}
