package java.lang;

/** The message is made with the exception, and not when it is asked for. */
class NullPointerException_Patch {
    private String getExtendedNPEMessage() {
        return null;
    }
}
