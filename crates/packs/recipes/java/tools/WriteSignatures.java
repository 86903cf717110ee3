import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import jdk.internal.org.objectweb.asm.Attribute;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassVisitor;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.FieldVisitor;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

/**
 * Writes the classes that javac compiles programs against, without their code: `WriteSignatures OUTPUT MODULES`.
 *
 * <p>They are all that the JDK exports, so an unused import compiles, and a use of it is refused by name. The
 * file holds the count of classes and where the first starts, then each one's name and length, and then the classes.
 */
public class WriteSignatures {
    /** Javac reads the annotations of this package too. */
    private static final String FOR_JAVAC = "jdk.internal.javac";

    public static void main(String[] args) throws IOException {
        var all = new TreeMap<String, ClassReader>();
        var visible = new TreeSet<String>();
        for (File module : new File(args[1]).listFiles()) read(module.toPath(), all, visible);
        var kept = new TreeMap<String, byte[]>();
        visible.forEach(name -> keep(name, all, kept));
        write(Path.of(args[0]), kept);
    }

    private static void read(Path module, TreeMap<String, ClassReader> all, Set<String> visible) throws IOException {
        Path descriptor = module.resolve("module-info.class");
        Predicate<String> isExported = Files.exists(descriptor) ? exports(descriptor)::contains : name -> true;
        try (var paths = Files.walk(module)) {
            for (Path path : paths.filter(it -> it.toString().endsWith(".class") && !it.equals(descriptor)).toList()) {
                var reader = new ClassReader(Files.readAllBytes(path));
                String name = reader.getClassName(), inPackage = name.replaceFirst("/[^/]*$", "").replace('/', '.');
                all.put(name, reader);
                boolean isPublic = (reader.getAccess() & Opcodes.ACC_PUBLIC) != 0;
                if (isPublic && (isExported.test(inPackage) || inPackage.equals(FOR_JAVAC))) visible.add(name);
            }
        }
    }

    private static List<String> exports(Path descriptor) throws IOException {
        var exports = ModuleDescriptor.read(ByteBuffer.wrap(Files.readAllBytes(descriptor))).exports().stream();
        return exports.filter(it -> !it.isQualified()).map(ModuleDescriptor.Exports::source).toList();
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
