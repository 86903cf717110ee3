import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import jdk.internal.org.objectweb.asm.Attribute;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassVisitor;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.FieldVisitor;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

/**
 * Writes the classes that javac compiles programs against, without their code: `WriteSignatures OUTPUT FOLDERS...`.
 *
 * <p>They include much that the library lacks, so an unused import compiles, and a use of it is refused by name. The
 * file holds the count of classes and where the first starts, then each one's name and length, and then the classes.
 */
public class WriteSignatures {
    private static final List<String> PACKAGES =
            List.of("java/", "javax/", "jdk/internal/javac/", "org/", "wasmjudge/testing/");

    public static void main(String[] args) throws IOException {
        var all = new TreeMap<String, ClassReader>();
        for (String folder : List.of(args).subList(1, args.length)) {
            try (var paths = Files.walk(Path.of(folder))) {
                for (Path path : paths.filter(it -> it.toString().endsWith(".class")).toList()) {
                    var reader = new ClassReader(Files.readAllBytes(path));
                    all.put(reader.getClassName(), reader);
                }
            }
        }
        var kept = new TreeMap<String, byte[]>();
        all.forEach((name, reader) -> {
            boolean isPublic = (reader.getAccess() & Opcodes.ACC_PUBLIC) != 0;
            if (isPublic && PACKAGES.stream().anyMatch(name::startsWith)) keep(name, all, kept);
        });
        write(Path.of(args[0]), kept);
    }

    /** Keeps a class with its supertypes and the subclasses that it permits, which javac reads too. */
    private static void keep(String name, TreeMap<String, ClassReader> all, TreeMap<String, byte[]> kept) {
        ClassReader reader = name == null ? null : all.get(name);
        if (reader == null || kept.putIfAbsent(name, new byte[0]) != null) return;
        var writer = new ClassWriter(0);
        reader.accept(new ClassVisitor(Opcodes.ASM9, writer) {
            public FieldVisitor visitField(int access, String name, String type, String generic, Object value) {
                return isHidden(access) ? null : super.visitField(access, name, type, generic, value);
            }

            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return isHidden(access) ? null : super.visitMethod(access, name, type, generic, thrown);
            }

            public void visitPermittedSubclass(String subclass) {
                keep(subclass, all, kept);
                super.visitPermittedSubclass(subclass);
            }

            public void visitInnerClass(String inner, String outer, String simpleName, int access) {
                if (inner.equals(name) || !isHidden(access)) super.visitInnerClass(inner, outer, simpleName, access);
                if (inner.equals(name)) keep(outer, all, kept);
            }

            public void visitNestMember(String member) {}

            public void visitAttribute(Attribute unknown) {}
        }, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        kept.put(name, writer.toByteArray());
        keep(reader.getSuperName(), all, kept);
        for (String each : reader.getInterfaces()) keep(each, all, kept);
    }

    private static boolean isHidden(int access) {
        return (access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) == 0;
    }

    private static void write(Path path, TreeMap<String, byte[]> classes) throws IOException {
        var index = new ByteArrayOutputStream();
        var entries = new DataOutputStream(index);
        for (var entry : classes.entrySet()) {
            entries.writeUTF(entry.getKey().replace('/', '.'));
            entries.writeInt(entry.getValue().length);
        }
        try (var file = new DataOutputStream(Files.newOutputStream(path))) {
            file.writeInt(classes.size());
            file.writeInt(2 * Integer.BYTES + index.size());
            index.writeTo(file);
            for (byte[] contents : classes.values()) file.write(contents);
        }
    }
}
