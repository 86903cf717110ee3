package sun.nio.fs;

import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The one file system. Its paths are the JDK's own, and its root is the working folder. */
public final class UnixFileSystem extends FileSystem {
    public static final UnixFileSystem INSTANCE = new UnixFileSystem();

    private final FileSystemProvider provider = new WasiFileSystemProvider();

    private UnixFileSystem() {}

    byte[] defaultDirectory() {
        return new byte[] {'/'};
    }

    UnixPath rootDirectory() {
        return new UnixPath(this, defaultDirectory());
    }

    String normalizeNativePath(String path) {
        return path;
    }

    String normalizeJavaPath(String path) {
        return path;
    }

    @Override
    public FileSystemProvider provider() {
        return provider;
    }

    @Override
    public Path getPath(String first, String... more) {
        StringBuilder path = new StringBuilder(first);
        for (String name : more) {
            if (!name.isEmpty()) path.append(path.isEmpty() ? "" : "/").append(name);
        }
        return new UnixPath(this, path.toString());
    }

    @Override
    public PathMatcher getPathMatcher(String syntaxAndPattern) {
        int colon = syntaxAndPattern.indexOf(':');
        if (colon <= 0) throw new IllegalArgumentException();
        String syntax = syntaxAndPattern.substring(0, colon);
        String text = syntaxAndPattern.substring(colon + 1);
        boolean isGlob = syntax.equalsIgnoreCase("glob");
        if (!isGlob && !syntax.equalsIgnoreCase("regex")) {
            throw new UnsupportedOperationException("Syntax '" + syntax + "' not recognized");
        }
        Pattern pattern = Pattern.compile(isGlob ? Globs.toUnixRegexPattern(text) : text);
        return path -> pattern.matcher(path.toString()).matches();
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(rootDirectory());
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of("basic");
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }

    // The API leaves out the rest.

    @Override
    public Iterable<FileStore> getFileStores() {
        throw new UnsupportedOperationException();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException();
    }
}
