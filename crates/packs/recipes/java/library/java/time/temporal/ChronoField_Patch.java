package java.time.temporal;

import java.util.Locale;
import java.util.Objects;
import sun.util.locale.provider.LocaleResources;

final class ChronoField_Patch {
    private String name;
    private String displayNameKey;

    public String getDisplayName(Locale locale) {
        return LocaleResources.of(Objects.requireNonNull(locale, "locale")).text("field." + displayNameKey, name);
    }
}
