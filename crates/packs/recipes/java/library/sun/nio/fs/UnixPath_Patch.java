package sun.nio.fs;

import java.io.IOException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import jdk.internal.wasm.NamedFiles;

abstract class UnixPath_Patch implements Path {
    @Override
    public Path toRealPath(LinkOption... options) throws IOException {
        getFileSystem().provider().checkAccess(this);
        return Path.of(NamedFiles.canonical(toString()));
    }
}
