package java.time.temporal;

import java.util.Locale;
import java.util.Objects;
import sun.util.locale.provider.LocaleResources;

/** The body of `WEEK_OF_WEEK_BASED_YEAR`. */
final class IsoFields$Field$3_Patch {
    public String getDisplayName(Locale locale) {
        return LocaleResources.of(Objects.requireNonNull(locale, "locale")).text("field.week", toString());
    }
}
