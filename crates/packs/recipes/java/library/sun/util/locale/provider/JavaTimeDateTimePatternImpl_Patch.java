package sun.util.locale.provider;

import java.util.Locale;

class JavaTimeDateTimePatternImpl_Patch {
    /** Not in the API, but every localised formatter could reach it. */
    public String getJavaTimeDateTimePattern(String template, String calendarType, Locale locale) {
        throw new UnsupportedOperationException("templates of dates are not available here");
    }
}
