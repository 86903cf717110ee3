package java.util.logging;

import java.text.MessageFormat;
import java.util.HashMap;
import java.util.Map;

/** Editors put calls of this into `catch` blocks. It writes to standard error, without the JDK's line with the time. */
public class Logger {
    private static final Map<String, Logger> BY_NAME = new HashMap<>();

    private final String name;
    private Level least = Level.INFO;

    private Logger(String name) {
        this.name = name;
    }

    public static Logger getLogger(String name) {
        return BY_NAME.computeIfAbsent(name, Logger::new);
    }

    public static Logger getGlobal() {
        return getLogger("global");
    }

    public String getName() {
        return name;
    }

    public void setLevel(Level level) {
        least = level == null ? Level.INFO : level;
    }

    public boolean isLoggable(Level level) {
        return least != Level.OFF && level.intValue() >= least.intValue();
    }

    public void log(Level level, String message, Throwable thrown) {
        // The JDK's handler for the console has a level of its own.
        if (!isLoggable(level) || level.intValue() < Level.INFO.intValue()) return;
        System.err.println(level + ": " + message);
        if (thrown != null) thrown.printStackTrace();
    }

    public void log(Level level, String message) {
        log(level, message, (Throwable) null);
    }

    public void log(Level level, String message, Object value) {
        log(level, message, new Object[] {value});
    }

    public void log(Level level, String message, Object[] values) {
        log(level, message != null && message.contains("{0") ? MessageFormat.format(message, values) : message);
    }

    public void severe(String message) {
        log(Level.SEVERE, message);
    }

    public void warning(String message) {
        log(Level.WARNING, message);
    }

    public void info(String message) {
        log(Level.INFO, message);
    }

    public void fine(String message) {
        log(Level.FINE, message);
    }
}
