package java.io;

import java.security.SecureRandom;

class File$TempDirectory_Patch {
    private static final SecureRandom RANDOM = new SecureRandom();

    /** A run starts without this folder. */
    static File location() {
        File folder = new File("/tmp");
        folder.mkdir();
        return folder;
    }
}
