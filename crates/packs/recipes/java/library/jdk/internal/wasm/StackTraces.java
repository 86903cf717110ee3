package jdk.internal.wasm;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;

/** Stack traces, from the shadow stack and the tables that the compiler's `sites.rs` describes. */
public final class StackTraces {
    /** As in HotSpot. */
    private static final int MOST_FRAMES = 1024;
    /** Room for the exception's own constructors, which are dropped later. */
    private static final int MOST_SITES = MOST_FRAMES + 16;
    private static final int FIRST_PROGRAM_SITE = 1 << 20, ENTRY_BYTES = 16;
    private static final int METHOD = 0, LINE = 4, PARENT = 8, MESSAGE = 12;

    private StackTraces() {}

    /** The sites of the current calls, the innermost first. */
    public static int[] capture() {
        int top = Raw.stackPointer(), count = 0;
        for (int frame = top; frame > MemoryMap.stack() && count < MOST_SITES; frame = Frames.below(frame)) count++;
        int[] sites = new int[count];
        for (int i = 0, frame = top; i < count; frame = Frames.below(frame)) sites[i++] = Frames.site(frame);
        return sites;
    }

    public static StackTraceElement[] describe(int[] sites, Class<?> exception) {
        var elements = new ArrayList<StackTraceElement>();
        calls:
        for (int innermost : sites) {
            for (int site = innermost; site != 0 && elements.size() < MOST_FRAMES; site = read(site, PARENT)) {
                String[] parts = text(site, METHOD).split("\n", -1);
                String type = parts[0], method = parts[1], module = isOfJdk(type) ? "java.base" : null;
                if (elements.isEmpty() && isMaking(exception, type, method)) continue;
                // The calls below are those of the thread that gave way to this one.
                if (module != null && method.equals("runToEnd")) break calls;
                elements.add(new StackTraceElement(null, module, null, type, method, parts[2], read(site, LINE)));
            }
        }
        return elements.toArray(new StackTraceElement[0]);
    }

    private static boolean isMaking(Class<?> exception, String type, String method) {
        while (exception != null && !exception.getName().equals(type)) exception = exception.getSuperclass();
        return exception != null && (method.equals("<init>") || method.equals("fillInStackTrace"));
    }

    static boolean isOfJdk(String type) {
        return type.startsWith("java.") || type.startsWith("jdk.") || type.startsWith("sun.");
    }

    /** Only a program's own code has such messages. */
    static String messageForNull() {
        int frame = Raw.stackPointer();
        while (frame > MemoryMap.stack() && Frames.site(frame) == 0) frame = Frames.below(frame);
        String message = Frames.site(frame) > FIRST_PROGRAM_SITE ? text(Frames.site(frame), MESSAGE) : "";
        return message.isEmpty() ? null : message;
    }

    private static int table(int site) {
        if (site > FIRST_PROGRAM_SITE) return Wasi.elements(Program.current().sites);
        int table = MemoryMap.sites();
        if (Raw.getInt(table) == 0) {
            Raw.copySites(table, 0, 4);
            Raw.copySites(table, 0, Raw.getInt(table));
        }
        return table;
    }

    private static int read(int site, int field) {
        return Raw.getInt(table(site) + ENTRY_BYTES * (site % FIRST_PROGRAM_SITE) + field);
    }

    private static String text(int site, int field) {
        int start = table(site) + read(site, field), end = start;
        while (Raw.getByte(end) != 0) end++;
        byte[] bytes = new byte[end - start];
        Raw.copy(Wasi.elements(bytes), start, bytes.length);
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
