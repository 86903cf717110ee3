package java.util;

public abstract class ListResourceBundle extends ResourceBundle {
    private final Map<Object, Object> texts = new HashMap<>();

    protected ListResourceBundle() {
        for (Object[] pair : getContents()) texts.put(pair[0], pair[1]);
    }

    protected abstract Object[][] getContents();

    public String getString(String key) {
        if (texts.get(key) instanceof String text) return text;
        throw new MissingResourceException(key, getClass().getName(), key);
    }
}
