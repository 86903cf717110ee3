package sun.nio.fs;

import java.nio.charset.Charset;
import sun.nio.cs.UTF_8;

class Util_Patch {
    private static final Charset jnuEncoding = UTF_8.INSTANCE;
}
