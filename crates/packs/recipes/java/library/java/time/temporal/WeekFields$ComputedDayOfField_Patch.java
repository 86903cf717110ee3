package java.time.temporal;

import java.util.Locale;
import java.util.Objects;
import sun.util.locale.provider.LocaleResources;

class WeekFields$ComputedDayOfField_Patch {
    private String name;
    private TemporalUnit rangeUnit;

    public String getDisplayName(Locale locale) {
        Objects.requireNonNull(locale, "locale");
        return rangeUnit == ChronoUnit.YEARS ? LocaleResources.of(locale).text("field.week", name) : name;
    }
}
