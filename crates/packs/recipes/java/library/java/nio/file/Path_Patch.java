package java.nio.file;

import java.net.URI;

interface Path_Patch {
    static Path of(URI uri) {
        if (uri.getScheme() == null) throw new IllegalArgumentException("Missing scheme");
        if (uri.getScheme().equalsIgnoreCase("file")) return FileSystems.getDefault().provider().getPath(uri);
        throw new FileSystemNotFoundException("Provider \"" + uri.getScheme() + "\" not installed");
    }
}
