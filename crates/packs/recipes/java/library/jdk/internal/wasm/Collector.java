package jdk.internal.wasm;

/** Marks all that can be reached. There is no sweep: the heap allocates from whatever is not marked. */
final class Collector {
    private Collector() {}

    /** Gives the bytes that are in use. The work is listed where the shadow stack is free. */
    static int mark(int heapStart, int heapEnd) {
        int top = Raw.stackPointer(), work = top + 256;
        Marks.clear(heapStart, heapEnd);
        int live = 0;
        for (int frame = top; frame > MemoryMap.stack(); frame = Frames.below(frame)) {
            live += markFrom(Frames.below(frame), frame - 4, heapStart, work);
        }
        live += markFrom(MemoryMap.libraryRoots(), MemoryMap.libraryData(), heapStart, work);
        live += markFrom(MemoryMap.programRoots(), MemoryMap.programData(), heapStart, work);
        return live;
    }

    /** Marks from the references between two addresses. Each piece of work is such a range. */
    private static int markFrom(int from, int to, int heapStart, int bottom) {
        int marked = 0, work = bottom;
        while (true) {
            if (from == to) {
                if (work == bottom) return marked;
                work -= 8;
                from = Raw.getInt(work);
                to = Raw.getInt(work + 4);
            }
            int object = Raw.getInt(from);
            from += 4;
            if (object < heapStart || Marks.isSet(object)) continue;

            Class<?> type = (Class<?>) Raw.getReference(object);
            int end = object + Heap.sizeOf(object, type);
            Marks.set(object, end);
            marked += end - object;
            if (type.references == 0) continue;
            if (from != to) work = push(work, from, to);
            if (type.componentType != null) {
                from = object + Raw.ELEMENTS;
                to = end;
                continue;
            }
            from = to;
            for (int offsets = type.references; Raw.getInt(offsets) != 0; offsets += 4) {
                int field = object + Raw.getInt(offsets), value = Raw.getInt(field);
                if (value >= heapStart && !Marks.isSet(value)) work = push(work, field, field + 4);
            }
        }
    }

    private static int push(int work, int from, int to) {
        Raw.putInt(work, from);
        Raw.putInt(work + 4, to);
        return work + 8;
    }
}
