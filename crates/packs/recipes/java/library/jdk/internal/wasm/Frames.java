package jdk.internal.wasm;

/** Reads the shadow stack. A frame holds references, and then a word with its site and their count. */
final class Frames {
    private static final int COUNT_BITS = 9;

    private Frames() {}

    /** Where the frame starts that ends at this address. */
    static int below(int end) {
        return end - 4 - 4 * (Raw.getInt(end - 4) & (1 << COUNT_BITS) - 1);
    }

    /** It is 0 for a frame that stack traces leave out. */
    static int site(int end) {
        return Raw.getInt(end - 4) >>> COUNT_BITS;
    }
}
