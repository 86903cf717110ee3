package sun.nio.fs;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.internal.access.SharedSecrets;
import jdk.internal.wasm.Errno;
import jdk.internal.wasm.FileStatus;
import jdk.internal.wasm.NamedFiles;

/** What `Files` does to files, with java.io's streams. There are no links, owners or permissions. */
public final class WasiFileSystemProvider extends FileSystemProvider {
    @Override
    public String getScheme() {
        return "file";
    }

    @Override
    public InputStream newInputStream(Path path, OpenOption... options) throws IOException {
        for (OpenOption option : options) {
            if (option == APPEND || option == WRITE) {
                throw new UnsupportedOperationException("'" + option + "' not allowed");
            }
        }
        return new FileInputStream(open(path, NamedFiles.READ, List.of(options)));
    }

    @Override
    public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        List<OpenOption> wanted = options.length == 0 ? List.of(CREATE, TRUNCATE_EXISTING) : List.of(options);
        if (wanted.contains(READ)) throw new IllegalArgumentException("READ not allowed");
        if (wanted.contains(APPEND) && wanted.contains(TRUNCATE_EXISTING)) {
            throw new IllegalArgumentException("APPEND + TRUNCATE_EXISTING not allowed");
        }
        int mode = NamedFiles.WRITE
                | (wanted.contains(CREATE) ? NamedFiles.CREATE : 0)
                | (wanted.contains(CREATE_NEW) ? NamedFiles.CREATE | NamedFiles.EXCLUSIVE : 0)
                | (wanted.contains(TRUNCATE_EXISTING) ? NamedFiles.TRUNCATE : 0)
                | (wanted.contains(APPEND) ? NamedFiles.APPEND : 0);
        return new FileOutputStream(open(path, mode, wanted));
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        if (!status(folder).isDirectory()) throw new NotDirectoryException(folder.toString());
        List<Path> entries = new ArrayList<>();
        for (String name : NamedFiles.list(nameOf(folder))) {
            Path entry = folder.resolve(name);
            if (filter.accept(entry)) entries.add(entry);
        }
        return new WasiDirectoryStream(entries);
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        check(NamedFiles.createDirectory(nameOf(folder)), folder, null);
    }

    @Override
    public void delete(Path path) throws IOException {
        check(NamedFiles.delete(nameOf(path)), path, null);
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) throws IOException {
        FileStatus original = status(source);
        if (!makeRoom(original, target, options)) return;
        if (original.isDirectory()) {
            createDirectory(target);
        } else {
            try (InputStream in = newInputStream(source); OutputStream out = newOutputStream(target)) {
                in.transferTo(out);
            }
        }
        if (List.of(options).contains(StandardCopyOption.COPY_ATTRIBUTES)) {
            setModified(target, original.modifiedMillis());
        }
    }

    @Override
    public void move(Path source, Path target, CopyOption... options) throws IOException {
        if (List.of(options).contains(StandardCopyOption.ATOMIC_MOVE) || makeRoom(status(source), target, options)) {
            check(NamedFiles.rename(nameOf(source), nameOf(target)), source, target);
        }
    }

    @Override
    public boolean isSameFile(Path first, Path second) throws IOException {
        return first.equals(second) || status(first).serial() == status(second).serial();
    }

    @Override
    public boolean isHidden(Path path) {
        return path.getFileName() != null && path.getFileName().toString().startsWith(".");
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        if (!status(path).isDirectory() && List.of(modes).contains(AccessMode.EXECUTE)) {
            throw new AccessDeniedException(path.toString());
        }
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        return type.cast(new WasiFileAttributes(status(path)));
    }

    public static void setModified(Path path, long millis) throws IOException {
        check(NamedFiles.setModified(nameOf(path), millis), path, null);
    }

    private static FileDescriptor open(Path path, int mode, List<OpenOption> options) throws IOException {
        int fd = NamedFiles.open(nameOf(path), mode);
        check(Math.max(0, -fd), path, null);
        if (options.contains(DELETE_ON_CLOSE)) NamedFiles.delete(nameOf(path));
        FileDescriptor descriptor = new FileDescriptor();
        SharedSecrets.getJavaIOFileDescriptorAccess().set(descriptor, fd);
        return descriptor;
    }

    /** Frees the target's name, unless it is the source's own. */
    private boolean makeRoom(FileStatus source, Path target, CopyOption... options) throws IOException {
        FileStatus existing = NamedFiles.status(nameOf(target));
        if (!existing.exists()) return true;
        if (existing.serial() == source.serial()) return false;
        if (!List.of(options).contains(StandardCopyOption.REPLACE_EXISTING)) check(Errno.EXISTS, target, null);
        delete(target);
        return true;
    }

    private static FileStatus status(Path path) throws IOException {
        FileStatus status = NamedFiles.status(nameOf(path));
        check(status.error(), path, null);
        return status;
    }

    /** The empty path is the working folder. */
    private static String nameOf(Path path) {
        return path.toAbsolutePath().toString();
    }

    /** The second path is null for an operation on one. */
    private static void check(int error, Path path, Path second) throws IOException {
        if (error == 0) return;
        String other = second == null ? null : second.toString();
        throw switch (error) {
            case Errno.NO_ENTRY -> new NoSuchFileException(path.toString(), other, null);
            case Errno.EXISTS -> new FileAlreadyExistsException(path.toString(), other, null);
            case Errno.NOT_EMPTY -> new DirectoryNotEmptyException(other == null ? path.toString() : other);
            default -> new FileSystemException(path.toString(), other, Errno.text(error));
        };
    }

    // The API leaves out what would call the rest.

    @Override
    public Path getPath(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> settings) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public SeekableByteChannel newByteChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... more) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileStore getFileStore(Path path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setAttribute(Path path, String name, Object value, LinkOption... options) {
        throw new UnsupportedOperationException();
    }
}
