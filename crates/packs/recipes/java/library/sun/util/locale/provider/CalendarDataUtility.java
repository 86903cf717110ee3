package sun.util.locale.provider;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Weeks, and the names of the calendar's fields. Every calendar is Gregorian. */
public class CalendarDataUtility {
    private static final String GREGORIAN = "gregory";

    private CalendarDataUtility() {}

    public static Locale findRegionOverride(Locale locale) {
        return Objects.requireNonNull(locale);
    }

    public static int retrieveFirstDayOfWeek(Locale locale) {
        return Integer.parseInt(LocaleResources.of(locale).text("firstDay", null));
    }

    public static int retrieveMinimalDaysInFirstWeek(Locale locale) {
        return Integer.parseInt(LocaleResources.of(locale).text("minimalDays", null));
    }

    public static String retrieveFieldValueName(String type, int field, int value, int style, Locale locale) {
        return names().getDisplayName(GREGORIAN, field, value, style, locale);
    }

    public static String retrieveJavaTimeFieldValueName(String type, int field, int value, int style, Locale locale) {
        String name = names().getJavaTimeDisplayName(GREGORIAN, field, value, style, locale);
        return name != null ? name : retrieveFieldValueName(type, field, value, style, locale);
    }

    public static Map<String, Integer> retrieveFieldValueNames(String type, int field, int style, Locale locale) {
        return names().getDisplayNames(GREGORIAN, field, style, locale);
    }

    public static Map<String, Integer> retrieveJavaTimeFieldValueNames(
            String type, int field, int style, Locale locale) {
        Map<String, Integer> values = names().getJavaTimeDisplayNames(GREGORIAN, field, style, locale);
        return values != null ? values : retrieveFieldValueNames(type, field, style, locale);
    }

    private static CalendarNameProviderImpl names() {
        return new CalendarNameProviderImpl(LocaleProviderAdapter.Type.CLDR, null);
    }
}
