package sun.util.locale.provider;

import java.util.Calendar;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import jdk.internal.wasm.TableReader;
import jdk.internal.wasm.Tables;

/** One locale's data, under the keys of the JDK's resource bundles. Only the language and the country count. */
public class LocaleResources {
    private static final Map<Locale, LocaleResources> LOADED = new HashMap<>();

    static {
        // Nearly every program wants this one, so it is in the snapshot.
        of(Locale.US).getDecimalFormatSymbolsData();
    }

    private final Map<String, String> values = new HashMap<>();
    private final Map<String, String[]> lists = new HashMap<>();

    private LocaleResources(Locale locale) {
        String language = locale.getLanguage();
        String[] tables = Tables.locales();
        addSection(tables[0], "");
        for (String table : tables) {
            if (!table.startsWith(heading(language))) continue;
            addSection(table, language);
            addSection(table, language + "_" + locale.getCountry());
        }
    }

    public static LocaleResources of(Locale locale) {
        LocaleResources resources = LOADED.get(locale);
        if (resources == null) LOADED.put(locale, resources = new LocaleResources(locale));
        return resources;
    }

    private static String heading(String name) {
        return "\n[" + name + "]\n";
    }

    private void addSection(String table, String name) {
        int start = table.indexOf(heading(name));
        if (start < 0) return;
        int end = table.indexOf("\n[", start + 1);
        TableReader.addEntries(values, table.substring(start + heading(name).length(), end < 0 ? table.length() : end));
    }

    public String text(String key, String otherwise) {
        String value = values.get(key);
        return value == null || value.isEmpty() ? otherwise : value;
    }

    /** Null if there is none. The caller must not change it. */
    public String[] list(String key) {
        String[] items = lists.get(key);
        if (items == null && values.containsKey(key)) lists.put(key, items = TableReader.items(values.get(key)));
        return items;
    }

    /** The symbols, and two places where the JDK notes the currency. */
    public Object[] getDecimalFormatSymbolsData() {
        return new Object[] {list("NumberElements"), null, null};
    }

    public String[] getNumberPatterns() {
        return list("NumberPatterns");
    }

    /** The rules for plurals, which only compact numbers need, and for the periods of a day. */
    public String[] getRules() {
        return new String[] {"", text("DayPeriodRules", "")};
    }

    /** The patterns by which `Locale` joins the parts of its name. */
    public String getLocaleName(String key) {
        return switch (key) {
            case "DisplayNamePattern" -> "{0,choice,0#|1#{1}|2#{1} ({2})}";
            case "ListCompositionPattern" -> "{0}, {1}";
            default -> null;
        };
    }

    String[] getCalendarNames(String key) {
        return list(key);
    }

    String[] getJavaTimeNames(String key) {
        return list(key);
    }

    public String getDateTimePattern(int timeStyle, int dateStyle, Calendar calendar) {
        return pattern("", timeStyle, dateStyle);
    }

    public String getJavaTimeDateTimePattern(int timeStyle, int dateStyle, String calendarType) {
        return pattern("java.time.", timeStyle, dateStyle);
    }

    /** A negative style leaves that part out. */
    private String pattern(String prefix, int timeStyle, int dateStyle) {
        if (dateStyle < 0) return pattern(prefix, "TimePatterns", timeStyle);
        if (timeStyle < 0) return pattern(prefix, "DatePatterns", dateStyle);
        return pattern(prefix, "DateTimePatterns", Math.max(timeStyle, dateStyle))
                .replace("{0}", pattern(prefix, timeStyle, -1))
                .replace("{1}", pattern(prefix, -1, dateStyle));
    }

    private String pattern(String prefix, String key, int style) {
        String[] styles = list(values.containsKey(prefix + key) ? prefix + key : key);
        return styles[Math.min(style, styles.length - 1)];
    }
}
