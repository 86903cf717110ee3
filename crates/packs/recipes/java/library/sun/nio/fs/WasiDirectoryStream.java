package sun.nio.fs;

import java.nio.file.DirectoryStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** A folder's entries, as they were when it was opened. */
final class WasiDirectoryStream implements DirectoryStream<Path> {
    private final List<Path> entries;
    private String refusal;

    WasiDirectoryStream(List<Path> entries) {
        this.entries = Collections.unmodifiableList(entries);
    }

    @Override
    public Iterator<Path> iterator() {
        if (refusal != null) throw new IllegalStateException(refusal);
        refusal = "Iterator already obtained";
        return entries.iterator();
    }

    @Override
    public void close() {
        refusal = "Directory stream is closed";
    }
}
