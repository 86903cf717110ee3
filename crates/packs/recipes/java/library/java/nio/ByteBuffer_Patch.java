package java.nio;

class ByteBuffer_Patch {
    /** There is no memory outside the heap. */
    public static ByteBuffer allocateDirect(int capacity) {
        return ByteBuffer.allocate(capacity);
    }
}
