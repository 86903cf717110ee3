package java.util;

/** Javac's messages, in English. */
public abstract class ResourceBundle {
    private static final ResourceBundle MESSAGES = new com.sun.tools.javac.resources.compiler();

    public static ResourceBundle getBundle(String name, Locale locale) {
        return MESSAGES;
    }

    public static ResourceBundle getBundle(String name) {
        return MESSAGES;
    }

    public abstract String getString(String key);
}
